# Checks that the cells lie side by side, but not the wall between them.
# Diagnoses: why.walls_ignored
class Laby:
    def isPath(self, path):
        if not path or not all(self.onBoard(c) for c in path):
            return False
        for a, b in zip(path, path[1:]):
            dx, dy = b[0] - a[0], b[1] - a[1]
            if abs(dx) + abs(dy) != 1:
                return False
        return True
