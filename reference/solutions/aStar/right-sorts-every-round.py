# Sorts the whole list every round, and asks about the goal's edges too.
class Laby:
    def aStar(self, start, goal, cost, estimate):
        ways = {start: (0, [start])}
        todo = [start]
        while todo:
            todo.sort(key=lambda cell: ways[cell][0] + estimate(cell), reverse=True)
            cell = todo.pop()
            paid, path = ways[cell]
            offers = [(paid + cost(cell, other), other) for other in self.neighbours(cell)]
            if cell == goal:
                return path
            for total, other in offers:
                if other not in ways or total < ways[other][0]:
                    ways[other] = (total, [*path, other])
                    if other not in todo:
                        todo.append(other)
        return None
