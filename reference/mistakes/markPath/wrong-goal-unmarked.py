# Leaves out the last cell.
# Diagnoses: why.end_left_out
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for x, y in path[:-1]:
            self.mark[x][y] = "o"
