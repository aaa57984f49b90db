# Rounds the estimate up to a whole number.
# Diagnoses: why.estimate_misused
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
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            if cell in done:
                continue
            done.add(cell)
            for other in self.neighbours(cell):
                total = best[cell] + cost(cell, other)
                if other not in done and total < best.get(other, math.inf):
                    best[other] = total
                    before[other] = cell
                    heapq.heappush(heap, (total + math.ceil(estimate(other)), other))
        return None
