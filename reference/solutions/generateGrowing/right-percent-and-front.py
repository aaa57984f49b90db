# Tosses the coin in percent, and keeps the newest cell at the front.
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[0] if random.randint(1, 100) <= newest * 100 else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = random.choice(ways)
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.insert(0, self.move(cell, d))
            else:
                todo.remove(cell)
