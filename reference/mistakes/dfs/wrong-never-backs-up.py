# Gives up at the first dead end.
# Diagnoses: why.gives_up
class Laby:
    def dfs(self, start, goal):
        path = [start]
        seen = {start}
        while path:
            if path[-1] == goal:
                return path
            fresh = [cell for cell in self.neighbours(path[-1]) if cell not in seen]
            if fresh:
                seen.add(fresh[0])
                path.append(fresh[0])
            else:
                return None
        return None
