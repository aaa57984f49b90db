# Searches from both ends, one cell each by turns, and joins the ways where they first touch.
# On a grid, all ways between two cells differ by an even number of steps, so the first touch is a best one.
from collections import deque


class Laby:
    def bfs(self, start, goal):
        if start == goal:
            return [start]
        ways = {start: [start]}, {goal: [goal]}
        todo = deque([start]), deque([goal])
        side = 0
        while todo[0] and todo[1]:
            cell = todo[side].popleft()
            for other in self.neighbours(cell):
                if other not in ways[side]:
                    ways[side][other] = [*ways[side][cell], other]
                    todo[side].append(other)
                    if other in ways[1 - side]:
                        return ways[0][other] + ways[1][other][-2::-1]
            side = 1 - side
        return None
