# Adds up the neighbours of all cells and forgets to halve.
# Diagnoses: why.counted_twice
class Laby:
    def countEdges(self):
        return sum(len(self.neighbours((x, y))) for x in range(self.width) for y in range(self.height))
