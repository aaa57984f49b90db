# Guards against an endless loop by stopping after 1000 cells.
# Diagnoses: why.size_limit
class Laby:
    def isConnected(self):
        seen = {(0, 0)}
        todo = [(0, 0)]
        for _ in range(1000):
            if not todo:
                break
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return len(seen) == self.width * self.height
