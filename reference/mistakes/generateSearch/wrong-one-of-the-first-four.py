# Draws the index from 0 to 3, as for a direction.
# Diagnoses: generate.cause.uneven_draw
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.randint(0, 3) % len(todo))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
