# Always takes the oldest cell, and shuffles only the directions.
# Diagnoses: generate.cause.oldest_first
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(0)
            for d in random.sample(range(4), 4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
