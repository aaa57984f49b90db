# Takes n - 1 edges and no cycle of four cells for a tree.
# Diagnoses: why.count_is_not_enough
class Laby:
    def isTree(self):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        square = any(
            self.edge(c, 0) and self.edge(c, 1) and self.edge(self.move(c, 0), 1) and self.edge(self.move(c, 1), 0)
            for c in cells
        )
        return self.countEdges() == len(cells) - 1 and not square
