# Takes a cell for part of the maze if one of its walls is open.
import random


class Laby:
    def generateSearch(self, start):
        todo = [start]
        while todo:
            cell = todo.pop(random.randrange(len(todo)))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and not self.neighbours(other):
                    self.setEdge(cell, d)
                    todo.append(other)
