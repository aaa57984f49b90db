# Never takes a dead end off the path.
# Diagnoses: why.visited_for_path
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
            return False

        return path if walk(start) else None
