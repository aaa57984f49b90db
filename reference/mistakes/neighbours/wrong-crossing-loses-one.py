# Collects at most three neighbours.
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.edge(c, d):
                found.append(self.move(c, d))
        return found[:3]
