# Rejects a step straight back to the cell before.
# Diagnoses: why.repeats_allowed
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 1):
            if (i > 0 and path[i + 1] == path[i - 1]) or path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
