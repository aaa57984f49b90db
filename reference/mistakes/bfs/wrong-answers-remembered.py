# Remembers each answer by start and goal, though the walls may change.
# Diagnoses: run.cause.state
from collections import deque


class Laby:
    def bfs(self, start, goal):
        self.answers = getattr(self, "answers", {})
        if (start, goal) in self.answers:
            return self.answers[start, goal]
        before = {start: None}
        todo = deque([start])
        while todo:
            cell = todo.popleft()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                self.answers[start, goal] = path[::-1]
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
