# Always answers True.
class Laby:
    def isTree(self):
        return True
