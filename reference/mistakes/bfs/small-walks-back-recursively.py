# Follows the predecessors by recursion.
# Diagnoses: run.cause.deep_recursion
from collections import deque


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = deque([start])
        while todo:
            cell = todo.popleft()
            if cell == goal:

                def way(c):
                    return [c] if c == start else [*way(before[c]), c]

                return way(goal)
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
