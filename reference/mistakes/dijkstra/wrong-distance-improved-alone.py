# Improves the distance but keeps the first predecessor.
# Diagnoses: why.first_way_kept
class Laby:
    def dijkstra(self, start, goal, cost):
        distance = {start: 0}
        before = {}
        todo = [start]
        while todo:
            cell = min(todo, key=lambda c: distance[c])
            todo.remove(cell)
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                total = distance[cell] + cost(cell, other)
                if other not in distance:
                    todo.append(other)
                if other not in distance or total < distance[other]:
                    distance[other] = total
                    before.setdefault(other, cell)
        return None
