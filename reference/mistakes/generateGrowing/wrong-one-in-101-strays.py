# Draws from 0 to 100, so even with 1 a random cell is sometimes taken.
# Diagnoses: generate.cause.strays
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[-1] if random.randint(0, 100) < newest * 100 else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = random.choice(ways)
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
