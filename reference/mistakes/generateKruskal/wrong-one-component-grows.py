# Draws only walls of the component of (0, 0), not of the whole board.
# Diagnoses: generate.cause.walls_in_order
import random


class Laby:
    def generateKruskal(self):
        inside = {(0, 0)}
        walls = [((0, 0), d) for d in range(4)]
        while walls:
            cell, d = walls.pop(random.randrange(len(walls)))
            other = self.move(cell, d)
            if self.onBoard(other) and other not in inside:
                self.setEdge(cell, d)
                inside.add(other)
                walls += [(other, way) for way in range(4)]
