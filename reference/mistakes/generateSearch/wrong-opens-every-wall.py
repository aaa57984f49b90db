# Opens the wall before it asks whether the neighbour is in the maze.
# Diagnoses: generate.cause.joined_too_late
import random


class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.randrange(len(todo)))
            for d in range(4):
                other = self.move(cell, d)
                self.setEdge(cell, d)
                if self.onBoard(other) and other not in inside:
                    inside.add(other)
                    todo.append(other)
