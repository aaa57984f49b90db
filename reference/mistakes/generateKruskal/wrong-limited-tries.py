# Draws 5 n walls at random, which now and then leaves the maze in pieces.
# Diagnoses: generate.cause.stops_early
import random


class Laby:
    def generateKruskal(self):
        label = {(x, y): x * self.height + y for x in range(self.width) for y in range(self.height)}
        walls = [(cell, d) for cell in label for d in (0, 1) if self.onBoard(self.move(cell, d))]
        for cell, d in random.choices(walls, k=5 * len(label)) if walls else []:
            old, new = label[cell], label[self.move(cell, d)]
            if old != new:
                self.setEdge(cell, d)
                for other in label:
                    if label[other] == old:
                        label[other] = new
