# Follows the predecessors by recursion.
# Diagnoses: run.cause.deep_recursion
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo.pop(pick(todo))
            if cell == goal:

                def way(c):
                    return [c] if c == start else [*way(before[c]), c]

                return way(goal)
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
