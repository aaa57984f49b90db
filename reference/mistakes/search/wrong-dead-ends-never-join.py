# Keeps dead ends off the list, to save work.
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo.pop(pick(todo))
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before and (other == goal or len(self.neighbours(other)) > 1):
                    before[other] = cell
                    todo.append(other)
        return None
