# Cuts the list of walls at a random place instead of shuffling it.
# Diagnoses: generate.cause.walls_in_order
import random


class Laby:
    def generateKruskal(self):
        label = {(x, y): x * self.height + y for x in range(self.width) for y in range(self.height)}
        walls = [(cell, d) for cell in label for d in (0, 1) if self.onBoard(self.move(cell, d))]
        cut = random.randint(0, len(walls))
        walls = walls[cut:] + walls[:cut]
        for cell, d in walls:
            old, new = label[cell], label[self.move(cell, d)]
            if old != new:
                self.setEdge(cell, d)
                for other in label:
                    if label[other] == old:
                        label[other] = new
