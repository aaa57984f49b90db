# Forgets to ask whether the maze is connected.
# Diagnoses: why.pieces_forgotten
class Laby:
    def isTree(self):
        return not self.hasCycle()
