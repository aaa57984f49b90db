# Swaps x and y of the start where the board allows it.
# Diagnoses: generate.cause.start_swapped
import random


class Laby:
    def generateSearch(self, start):
        if self.onBoard(start[::-1]):
            start = start[::-1]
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
