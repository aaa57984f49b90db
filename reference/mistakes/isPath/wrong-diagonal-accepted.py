# Bounds dx and dy one by one, so a diagonal step passes as a sideways one.
# Diagnoses: why.step_length
class Laby:
    def isPath(self, path):
        if not path or not all(self.onBoard(c) for c in path):
            return False
        for a, b in zip(path, path[1:]):
            dx, dy = b[0] - a[0], b[1] - a[1]
            if max(abs(dx), abs(dy)) != 1:
                return False
            d = 0 if dx > 0 else 2 if dx < 0 else 1 if dy > 0 else 3
            if not self.edge(a, d):
                return False
        return True
