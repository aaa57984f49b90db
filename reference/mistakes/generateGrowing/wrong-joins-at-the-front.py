# Adds new cells at the front but still takes the last as the newest.
# Diagnoses: generate.cause.oldest_for_newest
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = random.choice(ways)
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.insert(0, self.move(cell, d))
            else:
                todo.remove(cell)
