# Pops the cells off the caller's list.
# Diagnoses: why.same_list
class Laby:
    def isPath(self, path):
        if len(path) == 0 or not self.onBoard(path[0]):
            return False
        while len(path) > 1:
            if path.pop() not in self.neighbours(path[-1]):
                return False
        return True
