# Stops the loop one step early.
# Diagnoses: why.step_left_out
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        for i in range(len(path) - 2):
            if path[i + 1] not in self.neighbours(path[i]):
                return False
        return True
