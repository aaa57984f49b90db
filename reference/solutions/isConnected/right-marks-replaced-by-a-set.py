# Puts a set in the place of the grid of marks, and leaves it there.
class Laby:
    def isConnected(self):
        seen = self.mark = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return len(seen) == self.width * self.height
