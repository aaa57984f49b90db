# Draws from a set with random.sample, as Python 3.10 allows.
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = {start}
        while todo:
            cell = random.sample(todo, 1)[0]
            todo.remove(cell)
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.add(other)
