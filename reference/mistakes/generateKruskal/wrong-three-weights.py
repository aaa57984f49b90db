# Sorts the walls by a random weight from 1 to 3, so ties keep their order.
# Diagnoses: generate.cause.walls_in_order
import random


class Laby:
    def generateKruskal(self):
        label = {(x, y): x * self.height + y for x in range(self.width) for y in range(self.height)}
        walls = [(cell, d) for cell in label for d in (0, 1) if self.onBoard(self.move(cell, d))]
        walls.sort(key=lambda _: random.randint(1, 3))
        for cell, d in walls:
            old, new = label[cell], label[self.move(cell, d)]
            if old != new:
                self.setEdge(cell, d)
                for other in label:
                    if label[other] == old:
                        label[other] = new
