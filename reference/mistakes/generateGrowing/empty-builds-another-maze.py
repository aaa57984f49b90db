# Grows the tree in a new maze and returns that one.
# Diagnoses: generate.cause.nothing_opens
import random


class Laby:
    def generateGrowing(self, start, newest):
        maze = Laby(self.width, self.height)
        inside = {start}
        todo = [start]
        while todo:
            cell = todo[-1] if random.random() < newest else random.choice(todo)
            ways = [d for d in range(4) if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside]
            if ways:
                d = random.choice(ways)
                maze.setEdge(cell, d)
                inside.add(self.move(cell, d))
                todo.append(self.move(cell, d))
            else:
                todo.remove(cell)
        return maze
