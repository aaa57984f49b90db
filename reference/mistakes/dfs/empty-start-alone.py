# Answers with the start alone.
class Laby:
    def dfs(self, start, goal):
        return [start]
