# Adds on the left and takes from the right, which is breadth-first.
# Diagnoses: why.always_shortest
from collections import deque


class Laby:
    def dfs(self, start, goal):
        before = {start: None}
        todo = deque([start])
        while todo:
            cell = todo.pop()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.appendleft(other)
        return None
