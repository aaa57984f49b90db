# Opens a wall, and closes it again if that made a cycle.
import random


class Laby:
    def generateKruskal(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        walls = [(cell, d) for cell in cells for d in (0, 1)]
        random.shuffle(walls)
        for cell, d in walls:
            self.setEdge(cell, d)
            if self.hasCycle():
                self.setEdge(cell, d, False)
