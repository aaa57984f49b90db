# Shuffles the whole stack instead of the neighbours.
# Diagnoses: why.not_newest
import random


class Laby:
    def dfs(self, start, goal):
        before = {start: None}
        todo = [start]
        while todo:
            random.shuffle(todo)
            cell = todo.pop()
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
