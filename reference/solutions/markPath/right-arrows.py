# Draws arrows, with letters for the two ends.
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for (x, y), (u, v) in zip(path, path[1:]):
            self.mark[x][y] = "→↓←↑"[self.VECS.index([u - x, v - y])]
        for (x, y), letter in ((path[0], "S"), (path[-1], "Z")):
            self.mark[x][y] = letter
        return str(self)
