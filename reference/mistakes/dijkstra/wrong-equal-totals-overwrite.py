# Keeps the waiting cells in a dict by total, so one of two equal ones is lost.
# Diagnoses: why.gives_up
import math


class Laby:
    def dijkstra(self, start, goal, cost):
        best = {start: 0}
        before = {}
        done = set()
        waiting = {0: start}
        while waiting:
            cell = waiting.pop(min(waiting))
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
                    waiting[total] = other
        return None
