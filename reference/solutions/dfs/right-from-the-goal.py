# Searches from the goal, so the path needs no turning round.
class Laby:
    def dfs(self, start, goal):
        before = {goal: None}
        todo = [goal]
        while todo:
            cell = todo.pop()
            if cell == start:
                path = [start]
                while path[-1] != goal:
                    path.append(before[path[-1]])
                return path
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
