# Clears the marks and sets none.
class Laby:
    def markPath(self, path):
        self.clearMarks()
