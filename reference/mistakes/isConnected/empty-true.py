# Always answers True.
class Laby:
    def isConnected(self):
        return True
