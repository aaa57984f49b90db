# Drops a cell from the list as soon as it has no free neighbour.
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}

        def free(cell):
            return [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]

        todo = [start] if free(start) else []
        while todo:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            d = random.choice(free(cell))
            new = self.move(cell, d)
            self.setEdge(cell, d)
            inside.add(new)
            todo.append(new)
            for other in [new] + [self.move(new, way) for way in range(4)]:
                if other in todo and not free(other):
                    todo.remove(other)
