# Compares newest with a tenth from 0 to 1, so even 0 sometimes takes the newest.
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[-1] if random.randint(0, 10) / 10 <= newest else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = random.choice(ways)
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
