# Takes pick's answer for the cell itself.
# Diagnoses: why.pick_gives_index
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        while todo:
            cell = pick(todo)
            todo.remove(cell)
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
