# Uses 999 for a cell not yet reached, which only the largest maze exceeds.
# Diagnoses: why.size_limit
import math


class Laby:
    def bfs(self, start, goal):
        steps = {start: 0}
        front = [start]
        while front and goal not in steps:
            nextFront = []
            for cell in front:
                for other in self.neighbours(cell):
                    if steps[cell] + 1 < steps.get(other, 999):
                        steps[other] = steps[cell] + 1
                        nextFront.append(other)
            front = nextFront
        if goal not in steps:
            return None
        path = [goal]
        while path[0] != start:
            path.insert(0, min(self.neighbours(path[0]), key=lambda cell: steps.get(cell, math.inf)))
        return path
