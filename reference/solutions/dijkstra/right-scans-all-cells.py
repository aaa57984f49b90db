# Starts with every cell at infinity, and scans them all for the minimum.
class Laby:
    def dijkstra(self, start, goal, cost):
        distance = {(x, y): float("inf") for x in range(self.width) for y in range(self.height)}
        distance[start] = 0
        before = {}
        unvisited = list(distance)
        while True:
            cell = unvisited[0]
            for other in unvisited:
                if distance[other] < distance[cell]:
                    cell = other
            if distance[cell] == float("inf"):
                return None
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            unvisited.remove(cell)
            for other in self.neighbours(cell):
                if distance[cell] + cost(cell, other) < distance[other]:
                    distance[other] = distance[cell] + cost(cell, other)
                    before[other] = cell
