# Takes cells out of a set, whose order is not chance.
# Diagnoses: generate.cause.seeded_or_fixed
class Laby:
    def generateSearch(self, start):
        inside = {start}
        todo = {start}
        while todo:
            cell = todo.pop()
            for d in range(4):
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d)
                    inside.add(other)
                    todo.add(other)
