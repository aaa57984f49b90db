# Takes n - 1 edges for enough.
# Diagnoses: why.count_is_not_enough
class Laby:
    def isTree(self):
        return self.countEdges() == self.width * self.height - 1
