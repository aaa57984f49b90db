# Pops the cells off the caller's list.
# Diagnoses: why.same_list
class Laby:
    def markPath(self, path):
        self.clearMarks()
        while path:
            x, y = path.pop()
            self.mark[x][y] = "o"
