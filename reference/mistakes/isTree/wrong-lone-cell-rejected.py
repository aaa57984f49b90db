# Demands at least one edge.
# Diagnoses: why.one_cell
class Laby:
    def isTree(self):
        return self.countEdges() > 0 and self.isConnected() and not self.hasCycle()
