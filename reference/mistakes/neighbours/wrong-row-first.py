# Takes a cell for (row, column).
# Diagnoses: why.xy_swapped
class Laby:
    def neighbours(self, c):
        c = (c[1], c[0])
        found = []
        for d in range(4):
            if self.edge(c, d):
                found.append(self.move(c, d)[::-1])
        return found
