# Names a cell by its digits, so (1, 11) and (11, 1) are the same.
# Diagnoses: why.size_limit
class Laby:
    def isConnected(self):
        seen = {"00"}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                name = str(cell[0]) + str(cell[1])
                if name not in seen:
                    seen.add(name)
                    todo.append(cell)
        return len(seen) == self.width * self.height
