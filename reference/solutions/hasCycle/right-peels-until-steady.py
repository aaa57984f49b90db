# Peels off dead ends until none is left.
class Laby:
    def hasCycle(self):
        around = {
            cell: set(self.neighbours(cell)) for cell in [(x, y) for x in range(self.width) for y in range(self.height)]
        }
        while ends := [cell for cell in around if len(around[cell]) < 2]:
            for cell in ends:
                for other in around.pop(cell):
                    around[other].discard(cell)
        return bool(around)
