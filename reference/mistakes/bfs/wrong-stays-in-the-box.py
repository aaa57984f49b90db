# Searches only the rectangle between start and goal, and one cell round it.
from collections import deque


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = deque([start])
        while todo:
            cell = todo.popleft()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                near = all(min(a, b) - 1 <= c <= max(a, b) + 1 for a, b, c in zip(start, goal, other))
                if other not in before and near:
                    before[other] = cell
                    todo.append(other)
        return None
