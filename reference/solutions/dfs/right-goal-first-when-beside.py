# Tries the goal first when it is a neighbour, and otherwise goes straight on if it can.
class Laby:
    def dfs(self, start, goal):
        path = [start]
        seen = {start}
        while path:
            if path[-1] == goal:
                return path
            fresh = [cell for cell in self.neighbours(path[-1]) if cell not in seen]
            if len(path) > 1:
                ahead = (2 * path[-1][0] - path[-2][0], 2 * path[-1][1] - path[-2][1])
                fresh.sort(key=lambda cell: cell != ahead)
            fresh.sort(key=lambda cell: cell != goal)
            if fresh:
                seen.add(fresh[0])
                path.append(fresh[0])
            else:
                path.pop()
        return None
