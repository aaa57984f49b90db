# Has elif for the last direction, so up is lost whenever left is open.
# Diagnoses: why.elif_for_if
class Laby:
    def neighbours(self, c):
        x, y = c
        cells = []
        if x + 1 < self.width and self.canGo[x][y][0]:
            cells.append((x + 1, y))
        if y + 1 < self.height and self.canGo[x][y][1]:
            cells.append((x, y + 1))
        if x > 0 and self.canGo[x - 1][y][0]:
            cells.append((x - 1, y))
        elif y > 0 and self.canGo[x][y - 1][1]:
            cells.append((x, y - 1))
        return cells
