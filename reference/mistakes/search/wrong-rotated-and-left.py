# Rotates the deque to reach the cell, and never rotates it back.
# Diagnoses: why.list_order
from collections import deque


class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = deque([start])
        while todo:
            todo.rotate(-pick(todo))
            cell = todo.popleft()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
