# Shuffles each layer, but finishes it before the next begins.
# Diagnoses: generate.cause.oldest_first
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        layer = []
        while todo:
            if not layer:
                layer = random.sample(todo, len(todo))
            cell = layer.pop()
            todo.remove(cell)
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
