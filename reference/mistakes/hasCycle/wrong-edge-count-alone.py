# Counts edges, which misses a cycle in a maze that is in pieces.
# Diagnoses: why.too_many_edges
class Laby:
    def hasCycle(self):
        return self.countEdges() >= self.width * self.height
