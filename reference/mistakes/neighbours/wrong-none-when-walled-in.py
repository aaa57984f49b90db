# Returns None instead of an empty list for a walled-in cell.
# Diagnoses: why.none_for_no_cells
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.edge(c, d):
                found.append(self.move(c, d))
        return found or None
