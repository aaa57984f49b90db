# Finds the next cell with index(), so the step after a second visit is never looked at.
# Diagnoses: why.repeats_allowed
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        for cell in path[:-1]:
            i = path.index(cell)
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
