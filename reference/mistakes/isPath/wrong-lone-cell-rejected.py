# Demands at least two cells.
# Diagnoses: why.lone_cell
class Laby:
    def isPath(self, path):
        if len(path) < 2 or not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 1):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
