# Forgets to ask whether the maze is connected.
class Laby:
    def isTree(self):
        return not self.hasCycle()
