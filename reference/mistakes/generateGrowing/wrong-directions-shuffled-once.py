# Shuffles the directions once for the whole maze.
# Diagnoses: generate.cause.favourite_direction
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        order = random.sample(range(4), 4)
        while todo:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            ways = [d for d in order if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = ways[0]
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
