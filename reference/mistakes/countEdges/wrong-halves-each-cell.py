# Halves the neighbours of each cell, rounding down, instead of halving the sum.
# Diagnoses: why.halved_too_early
class Laby:
    def countEdges(self):
        return sum(len(self.neighbours((x, y))) // 2 for x in range(self.width) for y in range(self.height))
