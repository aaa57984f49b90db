# Reads path[0] before asking whether there is one.
# Diagnoses: why.empty_list
class Laby:
    def isPath(self, path):
        if not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 1):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
