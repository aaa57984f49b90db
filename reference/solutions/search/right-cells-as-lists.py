# Keeps each waiting cell as a list, and builds a new to-do list every round.
class Laby:
    def search(self, start, goal, pick):
        before = {start: None}
        todo = [list(start)]
        while todo:
            i = pick(todo)
            cell, todo = tuple(todo[i]), todo[:i] + todo[i + 1 :]
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(list(other))
        return None
