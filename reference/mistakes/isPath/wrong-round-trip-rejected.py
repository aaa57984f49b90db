# Rejects a list that ends where it began.
# Diagnoses: why.repeats_allowed
class Laby:
    def isPath(self, path):
        if len(path) == 0 or (len(path) > 1 and path[0] == path[-1]) or not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 1):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
