# Subtracts the closed walls from a total that holds for square boards only.
class Laby:
    def countEdges(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        closed = sum(self.onBoard(self.move(c, d)) and not self.edge(c, d) for c in cells for d in (0, 1))
        return 2 * self.width * (self.height - 1) - closed
