# Searches from the goal, and tries the neighbour nearest to the start first.
class Laby:
    def dfs(self, start, goal):
        path = [goal]
        seen = {goal}
        while path:
            if path[-1] == start:
                return path[::-1]
            fresh = [cell for cell in self.neighbours(path[-1]) if cell not in seen]
            fresh.sort(key=lambda cell: abs(cell[0] - start[0]) + abs(cell[1] - start[1]))
            if fresh:
                seen.add(fresh[0])
                path.append(fresh[0])
            else:
                path.pop()
        return None
