# Remembers the neighbours, and has setEdge forget them.
class Laby:
    def neighbours(self, c):
        known = vars(self).setdefault("known", {})
        if c in known:
            return list(known[c])
        found = known[c] = []
        for d in range(4):
            if self.edge(c, d):
                found.append(self.move(c, d))
        return list(found)

    def setEdge(self, c, d, value=True):
        self.known = {}
        other = self.move(c, d)
        if self.onBoard(c) and self.onBoard(other):
            x, y = c if d < 2 else other
            self.canGo[x][y][d % 2] = value
