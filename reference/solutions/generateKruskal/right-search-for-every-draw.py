# Draws a cell and a direction until the maze is connected, with two searches for every draw.
import random


class Laby:
    def generateKruskal(self):
        while not self.isConnected():
            cell = (random.randrange(self.width), random.randrange(self.height))
            d = random.randrange(4)
            if self.onBoard(self.move(cell, d)) and self.bfs(cell, self.move(cell, d)) is None:
                self.setEdge(cell, d)
