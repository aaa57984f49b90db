# Returns the result of the first branch without trying the others.
# Diagnoses: why.gives_up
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
                if other not in seen:
                    return walk(other)
            path.pop()
            return False

        return path if walk(start) else None
