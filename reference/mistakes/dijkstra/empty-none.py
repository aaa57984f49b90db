# Always answers that there is no path.
class Laby:
    def dijkstra(self, start, goal, cost):
        return None
