# Counts the directions with range(3), so the way up is never tried.
# Diagnoses: why.direction_forgotten
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(3):
            if self.edge(c, d):
                found.append(self.move(c, d))
        return found
