# Asks pick once and uses that index for ever.
# Diagnoses: why.pick_every_time
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        i = pick(todo)
        while todo:
            cell = todo.pop(i)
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
