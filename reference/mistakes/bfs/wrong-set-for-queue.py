# Keeps the waiting cells in a set, which has no oldest.
# Diagnoses: why.not_oldest
# No replay: the sandbox orders a set differently from a desktop Python.
class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = {start}
        while todo:
            cell = todo.pop()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.add(other)
        return None
