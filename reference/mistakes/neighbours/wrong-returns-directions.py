# Collects the open directions instead of the cells behind them.
# Diagnoses: why.directions
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.edge(c, d):
                found.append(d)
        return found
