# Draws directions until one is free, and ends as soon as all cells are in.
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while len(inside) < self.width * self.height:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                while (d := random.randrange(4)) not in ways:
                    pass
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
