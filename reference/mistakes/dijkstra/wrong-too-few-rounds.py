# Improves all edges width + height times, too few for a winding path.
# Diagnoses: why.too_few_rounds
class Laby:
    def dijkstra(self, start, goal, cost):
        best = {start: (0, None)}
        for _ in range(self.width + self.height):
            for cell in sorted(best):
                for other in self.neighbours(cell):
                    total = best[cell][0] + cost(cell, other)
                    if other not in best or total < best[other][0]:
                        best[other] = (total, cell)
        if goal not in best:
            return None
        path = [goal]
        while path[-1] != start:
            path.append(best[path[-1]][1])
        return path[::-1]
