# Turns clockwise from a random direction until one is free.
import random


class Laby:
    def generateGrowing(self, start, newest):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            first = random.randrange(4)
            turns = [(first + turn) % 4 for turn in range(4)]
            ways = [d for d in turns if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = ways[0]
                self.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
