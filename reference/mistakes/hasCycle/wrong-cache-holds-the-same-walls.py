# Compares the walls with a shallow copy, which changes along with them.
# Diagnoses: run.cause.state
class Laby:
    def hasCycle(self):
        if getattr(self, "wallsThen", None) == self.canGo:
            return False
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
        self.wallsThen = self.canGo[:]
        return False
