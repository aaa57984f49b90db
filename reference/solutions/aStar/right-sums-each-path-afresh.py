# Adds a waiting path's costs up from its start, every time.
import functools
import heapq


class Laby:
    def aStar(self, start, goal, cost, estimate):
        cost = functools.cache(cost)
        done = set()
        heap = [(0, [start])]
        while heap:
            _, path = heapq.heappop(heap)
            if path[-1] == goal:
                return path
            if path[-1] not in done:
                done.add(path[-1])
                for other in self.neighbours(path[-1]):
                    if other not in done:
                        longer = [*path, other]
                        heapq.heappush(heap, (sum(map(cost, longer, longer[1:])) + estimate(other), longer))
        return None
