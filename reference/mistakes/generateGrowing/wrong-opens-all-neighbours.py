# Opens the walls to all free neighbours at once.
# Diagnoses: generate.cause.all_at_once
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                for d in random.sample(ways, len(ways)):
                    self.setEdge(cell, d)
                    inside.add(self.move(cell, d))
                    todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
