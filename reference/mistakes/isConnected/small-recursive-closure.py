# Floods the maze by recursion.
# Diagnoses: run.cause.deep_recursion
class Laby:
    def isConnected(self):
        seen = set()

        def flood(cell):
            seen.add(cell)
            for other in self.neighbours(cell):
                if other not in seen:
                    flood(other)

        flood((self.width - 1, 0))
        return len(seen) == self.width * self.height
