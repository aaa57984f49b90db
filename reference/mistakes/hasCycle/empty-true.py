# Always answers True.
class Laby:
    def hasCycle(self):
        return True
