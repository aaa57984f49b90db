# Returns as soon as it sees the goal, before any other neighbour joins, and shows pick a copy.
from collections import deque


class Laby:
    def search(self, start, goal, pick):
        if start == goal:
            return [start]
        before = {start: None}
        todo = [start]
        while todo:
            cell = todo.pop(pick(deque(todo)))
            if goal in self.neighbours(cell):
                before[goal] = cell
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        return None
