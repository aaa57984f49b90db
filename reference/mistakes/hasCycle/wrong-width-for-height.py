# Starts searches only in a square of the shorter side.
# Diagnoses: why.several_pieces
import itertools


class Laby:
    def hasCycle(self):
        seen = set()
        for root in itertools.product(range(min(self.width, self.height)), repeat=2):
            if root in seen:
                continue
            seen.add(root)
            todo = [(root, None)]
            while todo:
                cell, parent = todo.pop()
                for other in self.neighbours(cell):
                    if other == parent:
                        continue
                    if other in seen:
                        return True
                    seen.add(other)
                    todo.append((other, cell))
        return False
