# Always answers that there is no path.
# Diagnoses: run.cause.no_return
class Laby:
    def bfs(self, start, goal):
        return None
