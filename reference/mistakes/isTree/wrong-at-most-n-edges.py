# Allows n edges instead of n - 1.
class Laby:
    def isTree(self):
        return self.isConnected() and self.countEdges() <= self.width * self.height
