# Always answers with an empty list.
class Laby:
    def neighbours(self, c):
        return []
