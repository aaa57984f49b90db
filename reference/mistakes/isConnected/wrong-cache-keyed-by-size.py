# Remembers its answer for each size of board, across mazes.
# Diagnoses: run.cause.state
ANSWERS = {}


class Laby:
    def isConnected(self):
        seen = {(0, 0)}
        todo = [(0, 0)]
        while todo:
            for cell in self.neighbours(todo.pop()):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return ANSWERS.setdefault((self.width, self.height), len(seen) == self.width * self.height)
