# Keeps the first way that it finds to each cell.
# Diagnoses: why.first_way_kept
import heapq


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
                if other not in best:
                    best[other] = total
                    before[other] = cell
                    heapq.heappush(heap, (total + estimate(other), other))
        return None
