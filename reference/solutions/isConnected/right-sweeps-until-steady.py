# Spreads over the board until nothing changes.
class Laby:
    def isConnected(self):
        wet = [[False] * self.height for _ in range(self.width)]
        wet[-1][-1] = changed = True
        waiting = [(x, y) for x in range(self.width) for y in range(self.height)][:-1]
        around = {cell: self.neighbours(cell) for cell in waiting}
        while changed:
            for x, y in waiting:
                wet[x][y] = any(wet[u][v] for u, v in around[x, y])
            dry = [(x, y) for x, y in reversed(waiting) if not wet[x][y]]
            changed, waiting = len(dry) < len(waiting), dry
        return not waiting
