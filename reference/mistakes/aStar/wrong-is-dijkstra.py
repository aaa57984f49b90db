# Hands the work to dijkstra.
# Diagnoses: why.estimate_unused
class Laby:
    def aStar(self, start, goal, cost, estimate):
        return self.dijkstra(start, goal, cost)
