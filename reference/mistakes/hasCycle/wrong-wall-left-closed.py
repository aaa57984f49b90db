# Closes each edge behind it so as not to walk back, and opens them again only if it finds no cycle.
# Diagnoses: why.walls_as_notes
class Laby:
    def hasCycle(self):
        seen, closed = set(), []
        for root in [(x, y) for x in range(self.width) for y in range(self.height)]:
            todo = [] if root in seen else [root]
            while todo:
                cell = todo.pop()
                if cell in seen:
                    return True
                seen.add(cell)
                for d in range(4):
                    if self.edge(cell, d):
                        self.setEdge(cell, d, False)
                        closed.append((cell, d))
                        todo.append(self.move(cell, d))
        for cell, d in closed:
            self.setEdge(cell, d)
        return False
