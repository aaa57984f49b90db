# Asks whether the next cell is on the board, not whether the step is open.
# Diagnoses: why.walls_ignored
class Laby:
    def neighbours(self, c):
        found = []
        for d in range(4):
            if self.onBoard(self.move(c, d)):
                found.append(self.move(c, d))
        return found
