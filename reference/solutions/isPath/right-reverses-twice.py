# Turns the caller's list round, and back again.
class Laby:
    def isPath(self, path):
        path.reverse()
        fine = all(map(self.onBoard, path)) and all(b in self.neighbours(a) for a, b in zip(path, path[1:]))
        path.reverse()
        return fine and len(path) != 0
