# Calls itself for the rest of the list.
# Diagnoses: run.cause.deep_recursion
class Laby:
    def isPath(self, path):
        if not path or not self.onBoard(path[0]):
            return False
        return len(path) == 1 or (path[1] in self.neighbours(path[0]) and self.isPath(path[1:]))
