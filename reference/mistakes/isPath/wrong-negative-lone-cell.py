# Checks only the upper bounds of the first cell.
# Diagnoses: why.lone_cell_unchecked
class Laby:
    def isPath(self, path):
        if len(path) == 0 or path[0][0] >= self.width or path[0][1] >= self.height:
            return False
        for i in range(len(path) - 1):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
