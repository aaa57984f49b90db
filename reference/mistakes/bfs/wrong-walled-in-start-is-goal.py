# Gives up at once on a walled-in start, even if it is the goal.
# Diagnoses: why.start_is_goal
from collections import deque


class Laby:
    def bfs(self, start, goal):
        if not self.neighbours(start):
            return None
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
                    todo.append(other)
        return None
