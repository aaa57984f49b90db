# Recurses in a random order, after raising Python's limit.
import random
import sys

sys.setrecursionlimit(10**6)


class Laby:
    def dfs(self, start, goal):
        seen = set()
        path = []

        def walk(cell):
            seen.add(cell)
            path.append(cell)
            if cell == goal:
                return True
            for other in sorted(self.neighbours(cell), key=lambda _: random.random()):
                if other not in seen and walk(other):
                    return True
            path.pop()
            return False

        return path if walk(start) else None
