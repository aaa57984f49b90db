# Goes on searching for shorter ways, so it always ends with a shortest path.
# Diagnoses: why.always_shortest
class Laby:
    def dfs(self, start, goal):
        before = {start: None}
        todo = [start]
        steps = {start: 0}
        while todo:
            cell = todo.pop()
            for other in self.neighbours(cell):
                if other not in steps or steps[cell] + 1 < steps[other]:
                    steps[other] = steps[cell] + 1
                    before[other] = cell
                    todo.append(other)
        if goal not in before:
            return None
        path = [goal]
        while path[-1] != start:
            path.append(before[path[-1]])
        return path[::-1]
