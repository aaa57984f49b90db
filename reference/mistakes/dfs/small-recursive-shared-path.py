# Searches by recursion.
# Diagnoses: run.cause.deep_recursion
class Laby:
    def dfs(self, start, goal):
        seen = set()
        path = []

        def walk(cell):
            seen.add(cell)
            path.append(cell)
            if cell == goal:
                return True
            for other in self.neighbours(cell):
                if other not in seen and walk(other):
                    return True
            path.pop()
            return False

        return path if walk(start) else None
