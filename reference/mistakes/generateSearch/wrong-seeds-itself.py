# Seeds the module random, so every maze is the same.
# Diagnoses: generate.cause.seeded_or_fixed
import random


class Laby:
    def generateSearch(self, start):
        random.seed(42)
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.randrange(len(todo)))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
