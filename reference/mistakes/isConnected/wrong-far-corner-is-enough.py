# Asks only whether the opposite corner is reached.
# Diagnoses: why.far_corner
class Laby:
    def isConnected(self):
        seen = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return (self.width - 1, self.height - 1) in seen
