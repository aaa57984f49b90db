# Opens an exit at the bottom right.
# Diagnoses: generate.cause.exit
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.randrange(len(todo)))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
        self.canGo[-1][-1][0] = True
