# Looks only for cycles of up to 20 cells.
class Laby:
    def hasCycle(self):
        for root in [(x, y) for x in range(self.width) for y in range(self.height)]:
            front, seen = [(root, None)], {root}
            for _ in range(10):
                front = [(other, cell) for cell, parent in front for other in self.neighbours(cell) if other != parent]
                for cell, _ in front:
                    if cell in seen:
                        return True
                    seen.add(cell)
        return False
