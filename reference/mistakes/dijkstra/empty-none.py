# Always answers that there is no path.
# Diagnoses: run.cause.no_return
class Laby:
    def dijkstra(self, start, goal, cost):
        return None
