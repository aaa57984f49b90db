# Searches from both ends and joins the ways at the first cell that both have taken out.
import heapq


class Laby:
    def dijkstra(self, start, goal, cost):
        heaps = [(0, [start])], [(0, [goal])]
        done = {}, {}
        side = 0
        while heaps[side]:
            total, path = heapq.heappop(heaps[side])
            cell = path[-1]
            if cell in done[side]:
                continue
            done[side][cell] = path
            if cell in done[1 - side]:
                return done[0][cell] + done[1][cell][-2::-1]
            for other in self.neighbours(cell):
                heapq.heappush(heaps[side], (total + cost(cell, other), [*path, other]))
            side = 1 - side if heaps[1 - side] else side
        return None
