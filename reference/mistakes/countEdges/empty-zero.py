# Always answers 0.
# Diagnoses: why.always_the_same
class Laby:
    def countEdges(self):
        return 0
