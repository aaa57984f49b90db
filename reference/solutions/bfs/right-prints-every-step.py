# Shows the whole maze at every step, and waits in between.
import os
import time
from collections import deque


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = deque([start])
        while todo:
            cell = todo.popleft()
            self.mark[cell[0]][cell[1]] = "."
            os.system("clear")
            print(self)
            time.sleep(0.1)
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
