# Follows the predecessors by recursion.
# Diagnoses: run.cause.deep_recursion
import heapq
import math


class Laby:
    def aStar(self, start, goal, cost, estimate):
        best = {start: 0}
        before = {}
        done = set()
        heap = [(0, start)]
        while heap:
            _, cell = heapq.heappop(heap)
            if cell == goal:

                def way(c):
                    return [c] if c == start else [*way(before[c]), c]

                return way(goal)
            if cell in done:
                continue
            done.add(cell)
            for other in self.neighbours(cell):
                total = best[cell] + cost(cell, other)
                if other not in done and total < best.get(other, math.inf):
                    best[other] = total
                    before[other] = cell
                    heapq.heappush(heap, (total + estimate(other), other))
        return None
