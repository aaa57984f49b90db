# Opens every wall, then closes in random order each one that a detour makes needless.
import random


class Laby:
    def generateKruskal(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        walls = [(cell, d) for cell in cells for d in (0, 1) if self.onBoard(self.move(cell, d))]
        for cell, d in walls:
            self.setEdge(cell, d)
        for cell, d in random.sample(walls, len(walls)):
            self.setEdge(cell, d, False)
            self.setEdge(cell, d, self.bfs(cell, self.move(cell, d)) is None)
