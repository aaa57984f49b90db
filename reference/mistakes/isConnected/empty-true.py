# Always answers True.
# Diagnoses: why.always_the_same
class Laby:
    def isConnected(self):
        return True
