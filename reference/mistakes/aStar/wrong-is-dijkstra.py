# Hands the work to dijkstra.
class Laby:
    def aStar(self, start, goal, cost, estimate):
        return self.dijkstra(start, goal, cost)
