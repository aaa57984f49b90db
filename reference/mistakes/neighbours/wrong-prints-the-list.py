# Prints the list instead of returning it.
# Diagnoses: run.cause.printed
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.edge(c, d):
                found.append(self.move(c, d))
        print(found)
