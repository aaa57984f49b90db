# Numbers the cells, which takes two characters from the eleventh on.
# Diagnoses: why.long_mark
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for i, (x, y) in enumerate(path):
            self.mark[x][y] = str(i)
