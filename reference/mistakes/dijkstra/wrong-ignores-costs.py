# Hands the work to bfs.
class Laby:
    def dijkstra(self, start, goal, cost):
        return self.bfs(start, goal)
