# Answers with the start and the goal alone.
class Laby:
    def search(self, start, goal, pick):
        return [start, goal]
