# Collects each edge as the set of its two ends.
class Laby:
    def countEdges(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        return len({frozenset((a, b)) for a in cells for b in self.neighbours(a)})
