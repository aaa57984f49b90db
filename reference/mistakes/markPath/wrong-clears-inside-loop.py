# Clears before every cell, so only the last keeps its mark.
# Diagnoses: why.cleared_in_loop
class Laby:
    def markPath(self, path):
        for x, y in path:
            self.clearMarks()
            self.mark[x][y] = "o"
