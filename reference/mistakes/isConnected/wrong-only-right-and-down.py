# Follows edges only to the right and down.
# Diagnoses: why.right_and_down
class Laby:
    def isConnected(self):
        seen = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            here = todo.pop()
            for cell in [self.move(here, d) for d in (0, 1) if self.edge(here, d)]:
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return len(seen) == self.width * self.height
