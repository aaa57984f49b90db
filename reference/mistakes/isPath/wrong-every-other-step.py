# Steps through the list two at a time.
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        for i in range(0, len(path) - 1, 2):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
