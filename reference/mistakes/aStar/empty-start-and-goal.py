# Answers with the start and the goal alone.
class Laby:
    def aStar(self, start, goal, cost, estimate):
        return [start, goal]
