# Returns one and the same list from every call, and never empties it.
# Diagnoses: run.cause.state
from collections import deque


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = deque([start])
        while todo:
            cell = todo.popleft()
            if cell == goal:
                path = self.__dict__.setdefault("path", [])
                path.append(goal)
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
