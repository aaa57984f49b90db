# Searches from the first and the last cell only.
# Diagnoses: why.several_pieces
class Laby:
    def hasCycle(self):
        seen = set()
        for root in [(0, 0), (self.width - 1, self.height - 1)]:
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
