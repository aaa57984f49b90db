# Moves the last cell into the gap, which spoils the order of the list.
# Diagnoses: why.list_order
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        while todo:
            i = pick(todo)
            todo[i], todo[-1] = todo[-1], todo[i]
            cell = todo.pop()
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
