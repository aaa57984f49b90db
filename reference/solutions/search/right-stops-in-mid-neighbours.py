# Stops the moment that the goal joins, and tries the neighbours in random order.
import random


class Laby:
    def search(self, start, goal, pick):
        if start == goal:
            return (start,)
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo.pop(pick(todo))
            for other in sorted(self.neighbours(cell), key=lambda _: random.random()):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
                if other == goal:
                    path = [goal]
                    while path[-1] != start:
                        path.append(before[path[-1]])
                    return path[::-1]
        return None
