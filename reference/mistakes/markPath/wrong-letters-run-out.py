# Letters the cells from a on, and reaches invisible characters at the 31st.
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for i, (x, y) in enumerate(path):
            self.mark[x][y] = chr(ord("a") + i)
