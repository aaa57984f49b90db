# Opens n - 1 random walls without looking at components.
# Diagnoses: generate.cause.components_not_merged
import random


class Laby:
    def generateKruskal(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        walls = [(cell, d) for cell in cells for d in (0, 1) if self.onBoard(self.move(cell, d))]
        for cell, d in random.sample(walls, len(cells) - 1):
            self.setEdge(cell, d)
