# Keeps no predecessors, and walks back by the neighbour that gives the lowest total.
import heapq
import math


class Laby:
    def dijkstra(self, start, goal, cost):
        best = {start: 0}
        done = set()
        heap = [(0, start)]
        while heap:
            _, cell = heapq.heappop(heap)
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    here = path[-1]
                    ways = [c for c in self.neighbours(here) if c in done and c not in path]
                    path.append(min((best[c] + cost(c, here), c) for c in ways)[1])
                return path[::-1]
            if cell in done:
                continue
            done.add(cell)
            for other in self.neighbours(cell):
                total = best[cell] + cost(cell, other)
                if other not in done and total < best.get(other, math.inf):
                    best[other] = total
                    heapq.heappush(heap, (total, other))
        return None
