# Always answers True.
# Diagnoses: why.always_the_same
class Laby:
    def isTree(self):
        return True
