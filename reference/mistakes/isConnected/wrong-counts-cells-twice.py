# Marks a cell when it is taken out, and counts it each time.
# Diagnoses: why.counted_again
class Laby:
    def isConnected(self):
        visited = []
        todo = [(0, 0)]
        while todo:
            cell = todo.pop()
            visited.append(cell)
            todo += [other for other in self.neighbours(cell) if other not in visited]
        return len(visited) == self.width * self.height
