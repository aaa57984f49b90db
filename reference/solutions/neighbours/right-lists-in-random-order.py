# Gives each cell as a list, in a new order every time.
import random


class Laby:
    def neighbours(self, c):
        found = []
        for d in random.sample(range(4), 4):
            if self.edge(c, d):
                found.append(list(self.move(c, d)))
        return found
