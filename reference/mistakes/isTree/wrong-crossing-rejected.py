# Takes a cell with four openings for a sign of a cycle.
class Laby:
    def isTree(self):
        crossing = any(
            len(self.neighbours(c)) == 4 for c in [(x, y) for x in range(self.width) for y in range(self.height)]
        )
        return not crossing and self.isConnected() and not self.hasCycle()
