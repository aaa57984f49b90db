# Searches each component by recursion.
# Diagnoses: run.cause.deep_recursion
class Laby:
    def hasCycle(self):
        seen = set()

        def visit(cell, parent):
            seen.add(cell)
            for other in self.neighbours(cell):
                if other != parent and (other in seen or visit(other, cell)):
                    return True
            return False

        return any((x, y) not in seen and visit((x, y), None) for x in range(self.width) for y in range(self.height))
