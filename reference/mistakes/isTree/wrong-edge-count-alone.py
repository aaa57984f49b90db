# Takes n - 1 edges for enough.
class Laby:
    def isTree(self):
        return self.countEdges() == self.width * self.height - 1
