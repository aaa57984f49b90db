# Tosses the coin once for the whole maze.
# Diagnoses: generate.cause.all_or_nothing
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        corridors = random.random() < newest
        while todo:
            cell = todo[-1] if corridors else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = random.choice(ways)
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
