# Keeps the distances while the start is the same, though costs and walls may change.
# Diagnoses: run.cause.state
import heapq
import math


class Laby:
    def dijkstra(self, start, goal, cost):
        if getattr(self, "lastStart", None) != start:
            self.lastStart, self.best, self.before = start, {start: 0}, {}
        best, before = self.best, self.before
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
                if other not in done and total <= best.get(other, math.inf):
                    best[other] = total
                    before[other] = cell
                    heapq.heappush(heap, (total, other))
        return None
