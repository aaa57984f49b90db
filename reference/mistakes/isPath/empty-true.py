# Always answers True.
class Laby:
    def isPath(self, path):
        return True
