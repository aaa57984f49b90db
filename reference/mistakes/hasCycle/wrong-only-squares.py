# Looks only for cycles of four cells.
# Diagnoses: why.only_squares
class Laby:
    def hasCycle(self):
        for x in range(self.width - 1):
            for y in range(self.height - 1):
                if all(self.canGo[x][y]) and self.edge((x + 1, y), 1) and self.edge((x, y + 1), 0):
                    return True
        return False
