# Joins the two conditions with or.
class Laby:
    def isTree(self):
        return self.isConnected() or not self.hasCycle()
