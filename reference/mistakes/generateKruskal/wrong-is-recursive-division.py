# Splits the board again and again, with one door in each dividing wall.
# Diagnoses: generate.cause.walls_in_order
import random


class Laby:
    def generateKruskal(self):
        rooms = [(0, 0, self.width, self.height)]
        for x, y, width, height in rooms:
            if width > 1 and (height == 1 or random.random() < 0.5):
                cut = random.randrange(1, width)
                self.setEdge((x + cut - 1, y + random.randrange(height)), 0)
                rooms += [(x, y, cut, height), (x + cut, y, width - cut, height)]
            elif height > 1:
                cut = random.randrange(1, height)
                self.setEdge((x + random.randrange(width), y + cut - 1), 1)
                rooms += [(x, y, width, cut), (x, y + cut, width, height - cut)]
