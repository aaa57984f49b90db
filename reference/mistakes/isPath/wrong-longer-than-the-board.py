# Rejects a list with more entries than the maze has cells.
# Diagnoses: why.repeats_allowed
class Laby:
    def isPath(self, path):
        if not 0 < len(path) <= self.width * self.height or not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 1):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
