# Takes its chance from a random.Random of its own, and marks the cells.
import random


class Laby:
    def generateSearch(self, start):
        dice = random.Random()
        inside = {start}
        todo = [start]
        while todo:
            cell = todo.pop(dice.randrange(len(todo)))
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    self.mark[other[0]][other[1]] = "."
                    todo.append(other)
