# Goes over all edges, forwards and backwards by turns, until nothing improves.
import math


class Laby:
    def dijkstra(self, start, goal, cost):
        cells = [(x, y) for x in range(self.width) for y in range(self.height)]
        edges = [(a, b, cost(a, b)) for a in cells for b in self.neighbours(a)]
        best, after = {goal: 0}, {}
        improved = True
        while improved:
            improved = False
            edges.reverse()
            for a, b, length in edges:
                if a in best and best[a] + length < best.get(b, math.inf):
                    best[b], after[b], improved = best[a] + length, a, True
        if start not in best:
            return None
        path = [start]
        while path[-1] != goal:
            path.append(after[path[-1]])
        return path
