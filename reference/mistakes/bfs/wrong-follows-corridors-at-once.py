# Puts the next cell of a corridor at the front of the queue, so a corridor counts as one step.
# Diagnoses: why.not_oldest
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
                if other not in before:
                    before[other] = cell
                    if len(self.neighbours(other)) == 2:
                        todo.appendleft(other)
                    else:
                        todo.append(other)
        return None
