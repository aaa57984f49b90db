# Writes mark[y][x].
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for x, y in path:
            self.mark[y][x] = "o"
