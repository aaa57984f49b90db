# Stops when the bottom right cell is in the maze, as a search with a goal would.
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo and (self.width - 1, self.height - 1) not in inside:
            cell = todo.pop(random.randrange(len(todo)))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.append(other)
