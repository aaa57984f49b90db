# Sets the answer back for each component.
# Diagnoses: why.several_pieces
class Laby:
    def hasCycle(self):
        seen = set()
        for root in [(x, y) for x in range(self.width) for y in range(self.height)]:
            if root in seen:
                continue
            found = False
            seen.add(root)
            todo = [(root, None)]
            while todo:
                cell, parent = todo.pop()
                for other in self.neighbours(cell):
                    if other == parent:
                        continue
                    if other in seen:
                        found = True
                        continue
                    seen.add(other)
                    todo.append((other, cell))
        return found
