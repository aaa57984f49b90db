# Always answers 0.
class Laby:
    def countEdges(self):
        return 0
