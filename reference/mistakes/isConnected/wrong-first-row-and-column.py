# Asks only whether the border cells are reached.
class Laby:
    def isConnected(self):
        seen = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return all(
            c in seen
            for c in [(x, y) for x in range(self.width) for y in range(self.height)]
            if c[0] in (0, self.width - 1) or c[1] in (0, self.height - 1)
        )
