# Works the answer out again only if the number of edges has changed.
# Diagnoses: run.cause.state
class Laby:
    def isConnected(self):
        if getattr(self, "edgesThen", None) == self.countEdges():
            return self.answer
        seen = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        self.edgesThen = self.countEdges()
        self.answer = len(seen) == self.width * self.height
        return self.answer
