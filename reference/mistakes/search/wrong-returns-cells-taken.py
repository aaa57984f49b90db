# Returns all the cells that it took out.
# Diagnoses: why.visited_for_path
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        taken = []
        while todo:
            cell = todo.pop(pick(todo))
            taken.append(cell)
            if cell == goal:
                return taken
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
