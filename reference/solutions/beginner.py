# A beginner's way: lists for everything, linear scans, and a search for each wall.
import random


class Laby:
    def allCells(self):
        cells = []
        for y in range(self.height):
            for x in range(self.width):
                cells.append((x, y))
        return cells

    def neighbours(self, c):
        result = []
        for d in [3, 2, 1, 0]:
            if self.edge(c, d):
                result.append(self.move(c, d))
        return result

    def countEdges(self):
        ends = 0
        for cell in self.allCells():
            ends = ends + len(self.neighbours(cell))
        return ends / 2

    def isPath(self, path):
        if path == []:
            return False
        for i in range(len(path)):
            if not self.onBoard(path[i]):
                return False
            if i > 0 and path[i] not in self.neighbours(path[i - 1]):
                return False
        return True

    def reachable(self, start):
        found = [start]
        for cell in found:
            for other in self.neighbours(cell):
                if other not in found:
                    found.append(other)
        return found

    def isConnected(self):
        return len(self.reachable((0, 0))) == len(self.allCells())

    def hasCycle(self):
        visited = []
        for cell in self.allCells():
            if cell not in visited:
                part = self.reachable(cell)
                visited = visited + part
                ends = 0
                for member in part:
                    ends = ends + len(self.neighbours(member))
                if ends >= 2 * len(part):
                    return True
        return False

    def isTree(self):
        return self.isConnected() and self.countEdges() == len(self.allCells()) - 1

    def markPath(self, path):
        for x, y in self.allCells():
            if (x, y) in path:
                self.mark[x][y] = "#"
            else:
                self.mark[x][y] = " "

    def search(self, start, goal, pick):
        seen = [start]
        ways = [[start]]
        todo = [start]
        while len(todo) > 0:
            i = pick(todo)
            cell = todo.pop(i)
            way = ways.pop(i)
            if cell == goal:
                return way
            for other in self.neighbours(cell):
                if other not in seen:
                    seen.append(other)
                    todo.append(other)
                    ways.append(way + [other])
        return None

    def dfs(self, start, goal):
        visited = []
        stack = [[start]]
        while len(stack) > 0:
            way = stack.pop()
            if way[-1] == goal:
                return way
            if way[-1] not in visited:
                visited.append(way[-1])
                for other in self.neighbours(way[-1]):
                    stack.append(way + [other])
        return None

    def bfs(self, start, goal):
        return self.search(start, goal, lambda todo: 0)

    def dijkstra(self, start, goal, cost):
        finished = []
        waiting = [[0, [start]]]
        while len(waiting) > 0:
            best = min(waiting)
            waiting.remove(best)
            paid, way = best
            if way[-1] == goal:
                return way
            if way[-1] not in finished:
                finished.append(way[-1])
                for other in self.neighbours(way[-1]):
                    waiting.append([paid + cost(way[-1], other), way + [other]])
        return None

    def aStar(self, start, goal, cost, estimate):
        def reduced(a, b):
            return cost(a, b) + estimate(b) - estimate(a)

        return self.dijkstra(start, goal, reduced)

    def generateSearch(self, start):
        inside = [start]
        todo = [start]
        while len(todo) > 0:
            cell = random.choice(todo)
            todo.remove(cell)
            for d in [0, 1, 2, 3]:
                other = self.move(cell, d)
                if self.onBoard(other) and other not in inside:
                    self.setEdge(cell, d, True)
                    inside.append(other)
                    todo.append(other)

    def generateGrowing(self, start, newest):
        inside = [start]
        todo = [start]
        while len(todo) > 0:
            cell = random.choice(todo)
            if random.random() < newest:
                cell = todo[len(todo) - 1]
            free = []
            for d in [0, 1, 2, 3]:
                if self.onBoard(self.move(cell, d)) and self.move(cell, d) not in inside:
                    free.append(d)
            if free == []:
                todo.remove(cell)
            else:
                d = random.choice(free)
                self.setEdge(cell, d, True)
                inside.append(self.move(cell, d))
                todo.append(self.move(cell, d))

    def generateKruskal(self):
        cells = self.allCells()
        missing = len(cells) - 1
        while missing > 0:
            cell = random.choice(cells)
            d = random.randint(0, 3)
            other = self.move(cell, d)
            if self.onBoard(other) and not self.edge(cell, d) and other not in self.reachable(cell):
                self.setEdge(cell, d, True)
                missing = missing - 1
