# Packs a cell into 10 * x + y, which fails from row 10 on.
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.edge(c, d):
                x, y = self.move(c, d)
                found.append(10 * x + y)
        return [divmod(number, 10) for number in found]
