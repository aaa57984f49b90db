# Takes width + height for the longest that a path can be.
# Diagnoses: why.too_few_rounds
import math


class Laby:
    def bfs(self, start, goal):
        steps = {start: 0}
        front = [start]
        for _ in range(self.width + self.height):
            nextFront = []
            for cell in front:
                for other in self.neighbours(cell):
                    if other not in steps:
                        steps[other] = steps[cell] + 1
                        nextFront.append(other)
            front = nextFront
        if goal not in steps:
            return None
        path = [goal]
        while path[0] != start:
            path.insert(0, min(self.neighbours(path[0]), key=lambda cell: steps.get(cell, math.inf)))
        return path
