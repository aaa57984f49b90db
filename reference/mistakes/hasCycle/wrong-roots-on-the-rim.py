# Starts searches only from the top row and the left column.
# Diagnoses: why.several_pieces
class Laby:
    def hasCycle(self):
        seen = set()
        for root in [(x, 0) for x in range(self.width)] + [(0, y) for y in range(self.height)]:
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
