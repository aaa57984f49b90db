# Takes a copy of the maze apart, leaf by leaf.
import copy


class Laby:
    def isTree(self):
        twin = copy.deepcopy(self)
        leaves = [(x, y) for x in range(self.width) for y in range(self.height)]
        removed = 0
        for cell in leaves:
            ways = [d for d in range(4) if twin.edge(cell, d)]
            if len(ways) == 1:
                twin.setEdge(cell, ways[0], False)
                leaves.append(twin.move(cell, ways[0]))
                removed += 1
        return removed == self.width * self.height - 1
