# Always answers True.
# Diagnoses: why.always_the_same
class Laby:
    def isPath(self, path):
        return True
