# Always answers that there is no path.
class Laby:
    def bfs(self, start, goal):
        return None
