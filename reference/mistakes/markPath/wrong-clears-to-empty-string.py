# Clears with the empty string instead of a space.
# Diagnoses: why.empty_for_space
class Laby:
    def markPath(self, path):
        self.mark = [[""] * self.height for _ in range(self.width)]
        for x, y in path:
            self.mark[x][y] = "o"
