# Takes the step back to the previous cell for a cycle.
# Diagnoses: why.there_and_back
class Laby:
    def hasCycle(self):
        seen = set()
        for root in [(x, y) for x in range(self.width) for y in range(self.height)]:
            if root in seen:
                continue
            seen.add(root)
            todo = [(root, None)]
            while todo:
                cell, _ = todo.pop()
                for other in self.neighbours(cell):
                    if other in seen:
                        return True
                    seen.add(other)
                    todo.append((other, cell))
        return False
