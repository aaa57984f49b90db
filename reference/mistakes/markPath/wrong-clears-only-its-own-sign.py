# Clears only the cells that hold its own sign.
# Diagnoses: why.old_marks
class Laby:
    def markPath(self, path):
        self.mark = [[" " if sign == "o" else sign for sign in column] for column in self.mark]
        for x, y in path:
            self.mark[x][y] = "o"
