# Peels off dead ends width + height times, too few for a long corridor.
class Laby:
    def hasCycle(self):
        left = {(x, y) for x in range(self.width) for y in range(self.height)}
        for _ in range(self.width + self.height):
            left = {cell for cell in left if sum(other in left for other in self.neighbours(cell)) > 1}
        return len(left) > 0
