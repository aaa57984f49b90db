# Tries the neighbour nearest to the goal first.
import math


class Laby:
    def dfs(self, start, goal):
        path = [start]
        seen = {start}
        while path:
            if path[-1] == goal:
                return path
            fresh = [cell for cell in self.neighbours(path[-1]) if cell not in seen]
            fresh.sort(key=lambda cell: math.dist(cell, goal))
            if fresh:
                seen.add(fresh[0])
                path.append(fresh[0])
            else:
                path.pop()
        return None
