# Demands at least one edge.
class Laby:
    def isTree(self):
        return self.countEdges() > 0 and self.isConnected() and not self.hasCycle()
