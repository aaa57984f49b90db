# Forgets the last return, so a maze with no cycle gets None.
# Diagnoses: why.return_missing
class Laby:
    def hasCycle(self):
        seen = set()
        for root in [(x, y) for x in range(self.width) for y in range(self.height)]:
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
