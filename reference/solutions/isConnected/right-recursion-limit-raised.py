# Recurses, after raising Python's limit.
import sys

sys.setrecursionlimit(10_000)


class Laby:
    def isConnected(self):
        seen = set()

        def flood(cell):
            seen.add(cell)
            for other in self.neighbours(cell):
                if other not in seen:
                    flood(other)

        flood((0, 0))
        return int(len(seen) == self.width * self.height)
