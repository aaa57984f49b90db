# Caps pick's answer at 3, as for a direction.
# Diagnoses: why.other_cell_taken
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo.pop(min(pick(todo), 3))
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
