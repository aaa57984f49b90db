# Tries only the first two ways out of a cell.
# Diagnoses: why.gives_up
class Laby:
    def dfs(self, start, goal):
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo.pop()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in [other for other in self.neighbours(cell) if other not in before][:2]:
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
