# Takes each cell out in a recursive call.
# Diagnoses: run.cause.deep_recursion
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}

        def step(todo):
            if todo:
                cell = todo.pop(random.randrange(len(todo)))
                for d in range(4):
                    other = self.move(cell, d)
                    if self.onBoard(other) and other not in inside:
                        self.setEdge(cell, d)
                        inside.add(other)
                        todo.append(other)
                step(todo)

        step([start])
