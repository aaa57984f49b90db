# Hands the work to bfs.
# Diagnoses: why.costs_ignored
class Laby:
    def dijkstra(self, start, goal, cost):
        return self.bfs(start, goal)
