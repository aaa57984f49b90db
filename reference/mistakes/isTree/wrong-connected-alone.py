# Forgets to ask about cycles.
class Laby:
    def isTree(self):
        return self.isConnected()
