# Closes each edge that it has counted, and opens them all again.
class Laby:
    def countEdges(self):
        closed = []
        for cell in [(x, y) for x in range(self.width) for y in range(self.height)]:
            for d in range(4):
                if self.edge(cell, d):
                    self.setEdge(cell, d, False)
                    closed.append((cell, d))
        for cell, d in closed:
            self.setEdge(cell, d)
        return len(closed)
