# Forgets the last return, so a path gets None.
# Diagnoses: why.return_missing
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 1):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
