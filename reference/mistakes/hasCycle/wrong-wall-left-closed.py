# Closes each edge to look for another way round, and leaves it closed when it finds one.
class Laby:
    def hasCycle(self):
        for cell in [(x, y) for x in range(self.width) for y in range(self.height)]:
            for d in (0, 1):
                if self.edge(cell, d):
                    self.setEdge(cell, d, False)
                    seen, todo = {cell}, [cell]
                    while todo:
                        fresh = set(self.neighbours(todo.pop())) - seen
                        seen |= fresh
                        todo += fresh
                    if self.move(cell, d) in seen:
                        return True
                    self.setEdge(cell, d)
        return False
