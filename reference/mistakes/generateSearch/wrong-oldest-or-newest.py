# Tosses a coin between the oldest cell and the newest.
# Diagnoses: generate.cause.uneven_draw
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.choice([0, -1]))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
