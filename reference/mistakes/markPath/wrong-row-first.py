# Writes mark[y][x].
# Diagnoses: why.sides_swapped, why.xy_swapped
class Laby:
    def markPath(self, path):
        self.clearMarks()
        for x, y in path:
            self.mark[y][x] = "o"
