# Returns the cost of the path.
# Diagnoses: why.length_for_path
import heapq
import math


class Laby:
    def dijkstra(self, start, goal, cost):
        best = {start: 0}
        before = {}
        done = set()
        heap = [(0, start)]
        while heap:
            _, cell = heapq.heappop(heap)
            if cell == goal:
                return best[goal]
            if cell in done:
                continue
            done.add(cell)
            for other in self.neighbours(cell):
                total = best[cell] + cost(cell, other)
                if other not in done and total < best.get(other, math.inf):
                    best[other] = total
                    before[other] = cell
                    heapq.heappush(heap, (total, other))
        return None
