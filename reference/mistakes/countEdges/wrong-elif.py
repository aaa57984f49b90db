# Counts only one edge of a cell that is open both right and down.
# Diagnoses: why.elif_for_if
class Laby:
    def countEdges(self):
        count = 0
        for x in range(self.width):
            for y in range(self.height):
                if self.edge((x, y), 0):
                    count += 1
                elif self.edge((x, y), 1):
                    count += 1
        return count
