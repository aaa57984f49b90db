# Flips the mark, so a cell that comes twice ends up blank.
# Diagnoses: why.second_visit
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for x, y in path:
            self.mark[x][y] = "o" if self.mark[x][y] == " " else " "
