# Takes n - 1 edges and a way to all four corners for a tree.
# Diagnoses: why.count_is_not_enough
class Laby:
    def isTree(self):
        seen = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        corners = {(x, y) for x in (0, self.width - 1) for y in (0, self.height - 1)}
        return corners <= seen and self.countEdges() == self.width * self.height - 1
