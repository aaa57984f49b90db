# Calls pick once to read the cell and again to remove it.
# Diagnoses: why.pick_twice
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo[pick(todo)]
            del todo[pick(todo)]
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
