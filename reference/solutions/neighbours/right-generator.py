# Yields the cells one by one.
class Laby:
    def neighbours(self, c):
        for d in (2, 0, 3, 1):
            if self.edge(c, d):
                yield self.move(c, d)
