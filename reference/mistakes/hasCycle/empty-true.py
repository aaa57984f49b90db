# Always answers True.
# Diagnoses: why.always_the_same
class Laby:
    def hasCycle(self):
        return True
