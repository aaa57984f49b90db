# Records the steps back out of dead ends as part of the path.
# Diagnoses: why.retreats_in_path
class Laby:
    def dfs(self, start, goal):
        path = [start]
        seen = {start}
        walked = []
        while path:
            walked.append(path[-1])
            if path[-1] == goal:
                return walked
            fresh = [cell for cell in self.neighbours(path[-1]) if cell not in seen]
            if fresh:
                seen.add(fresh[0])
                path.append(fresh[0])
            else:
                path.pop()
        return None
