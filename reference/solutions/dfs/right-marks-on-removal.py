# Marks a cell when it is taken out; the last cell to push it is its predecessor.
class Laby:
    def dfs(self, start, goal):
        before = {start: None}
        todo = [start]
        done = set()
        while todo:
            cell = todo.pop()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            if cell in done:
                continue
            done.add(cell)
            for other in self.neighbours(cell):
                if other not in done:
                    before[other] = cell
                    todo.append(other)
        return None
