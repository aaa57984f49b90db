# Keeps the steps in a dict, so only the last step out of each cell is looked at.
class Laby:
    def isPath(self, path):
        steps = dict(zip(path, path[1:]))
        return len(path) > 0 and self.onBoard(path[0]) and all(b in self.neighbours(a) for a, b in steps.items())
