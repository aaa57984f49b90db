# Uses queue.Queue, and a tuple for the path.
import queue


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = queue.Queue()
        todo.put(start)
        while not todo.empty():
            cell = todo.get()
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return tuple(reversed(path))
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.put(other)
        return None
