# Starts at index 0 with path[i - 1], so the last cell must lead to the first.
# Diagnoses: why.wraps_round
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        for i in range(len(path)):
            if len(path) > 1 and path[i] not in self.neighbours(path[i - 1]):
                return False
        return True
