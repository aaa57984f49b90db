# Uses a heap of cells, which orders them by position instead of age.
# Diagnoses: why.not_oldest
import heapq


class Laby:
    def bfs(self, start, goal):
        before = {start: None}
        todo = [start]
        while todo:
            cell = heapq.heappop(todo)
            if cell == goal:
                path = [goal]
                while path[-1] != start:
                    path.append(before[path[-1]])
                return path[::-1]
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    heapq.heappush(todo, other)
        return None
