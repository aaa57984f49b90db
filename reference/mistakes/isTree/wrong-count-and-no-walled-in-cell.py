# Takes n - 1 edges and no walled-in cell for a tree.
# Diagnoses: why.count_is_not_enough
class Laby:
    def isTree(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        return self.countEdges() == len(cells) - 1 and (len(cells) == 1 or all(self.neighbours(c) for c in cells))
