# Prints the list instead of returning it.
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.edge(c, d):
                found.append(self.move(c, d))
        print(found)
