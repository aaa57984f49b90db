# Tries three directions only, which shows when the start is not in the top row.
# Diagnoses: generate.cause.direction_missing
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.randrange(len(todo)))
            for d in range(3):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
