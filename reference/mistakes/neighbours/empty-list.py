# Always answers with an empty list.
# Diagnoses: why.always_the_same
class Laby:
    def neighbours(self, c):
        return []
