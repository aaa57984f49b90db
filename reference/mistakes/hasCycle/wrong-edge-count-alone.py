# Counts edges, which misses a cycle in a maze that is in pieces.
class Laby:
    def hasCycle(self):
        return self.countEdges() >= self.width * self.height
