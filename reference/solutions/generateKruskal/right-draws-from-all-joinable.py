# Lists the walls between different components afresh for every step.
import random


class Laby:
    def generateKruskal(self):
        part = {(x, y): {(x, y)} for x in range(self.width) for y in range(self.height)}
        walls = [(a, d, self.move(a, d)) for a in part for d in (0, 1) if self.move(a, d) in part]
        while walls := [(a, d, b) for a, d, b in walls if b not in part[a]]:
            a, d, b = random.choice(walls)
            self.setEdge(a, d)
            both = part[a] | part[b]
            part.update(dict.fromkeys(both, both))
