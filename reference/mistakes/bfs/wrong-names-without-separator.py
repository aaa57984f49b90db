# Marks a cell by its digits, so (1, 11) and (11, 1) are the same.
# Diagnoses: why.size_limit
from collections import deque


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = deque([start])
        seen = {f"{start[0]}{start[1]}"}
        while todo:
            cell = todo.popleft()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if f"{other[0]}{other[1]}" not in seen:
                    seen.add(f"{other[0]}{other[1]}")
                    before[other] = cell
                    todo.append(other)
        return None
