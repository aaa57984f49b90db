# Moves the picked cell to just before the new one, so it loses its place.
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
                todo.remove(cell)
                todo += [cell, self.move(cell, d)]
            else:
                todo.remove(cell)
