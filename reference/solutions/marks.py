# The marks are the scratch space: each cell is marked with the direction that leads back, and the marks stay.
import random


class Laby:
    def marked(self, c):
        return self.mark[c[0]][c[1]] != " "

    def put(self, c, sign):
        self.mark[c[0]][c[1]] = str(sign)

    def spread(self, todo, c):
        """Mark the unmarked neighbours of c and put them on the list."""
        for d in range(4):
            if self.edge(c, d) and not self.marked(self.move(c, d)):
                self.put(self.move(c, d), (d + 2) % 4)
                todo.append(self.move(c, d))

    def followMarks(self, start, c):
        path = [c]
        while c != start:
            c = self.move(c, int(self.mark[c[0]][c[1]]))
            path.insert(0, c)
        return path

    def pieces(self):
        self.clearMarks()
        count = 0
        for x in range(self.width):
            for y in range(self.height):
                if not self.marked((x, y)):
                    count += 1
                    self.put((x, y), "S")
                    todo = [(x, y)]
                    while todo:
                        self.spread(todo, todo.pop())
        return count

    def neighbours(self, c):
        x, y = c
        ways = {(x + 1, y): self.canGo[x][y][0], (x, y + 1): self.canGo[x][y][1]}
        if x > 0:
            ways[x - 1, y] = self.canGo[x - 1][y][0]
        if y > 0:
            ways[x, y - 1] = self.canGo[x][y - 1][1]
        return [cell for cell in ways if ways[cell]]

    def countEdges(self):
        return sum(pair.count(True) for column in self.canGo for pair in column)

    def isPath(self, path):
        steps = [(a, [b[0] - a[0], b[1] - a[1]]) for a, b in zip(path, path[1:])]
        if len(path) == 1:
            return self.onBoard(path[0])
        return bool(steps) and all(step in self.VECS and self.edge(a, self.VECS.index(step)) for a, step in steps)

    def isConnected(self):
        return self.pieces() < 2

    def hasCycle(self):
        return self.countEdges() + self.pieces() != self.width * self.height

    def isTree(self):
        return not self.hasCycle() and self.countEdges() + 1 == self.width * self.height

    def markPath(self, path):
        self.mark = [[" "] * self.height for _ in range(self.width)]
        for i, c in enumerate(path):
            self.put(c, i % 10)

    def search(self, start, goal, pick):
        self.clearMarks()
        self.put(start, "S")
        todo = [start]
        while not self.marked(goal):
            if not todo:
                return None
            self.spread(todo, todo.pop(pick(todo[:])))
        return self.followMarks(start, goal)

    def dfs(self, start, goal):
        self.clearMarks()
        path = [start]
        while path and path[-1] != goal:
            self.put(path[-1], ".")
            for other in self.neighbours(path[-1]):
                if not self.marked(other):
                    path.append(other)
                    break
            else:
                path.pop()
        return path or None

    def bfs(self, start, goal):
        self.clearMarks()
        self.put(goal, "G")
        wave = [goal]
        for c in wave:
            self.spread(wave, c)
        return self.followMarks(goal, start)[::-1] if self.marked(start) else None

    def dijkstra(self, start, goal, cost):
        return self.aStar(start, goal, cost, lambda c: 0)

    def aStar(self, start, goal, cost, estimate):
        self.clearMarks()
        waiting = {start: (0, "S")}
        while waiting:
            c = min(waiting, key=lambda c: waiting[c][0] + estimate(c))
            paid, back = waiting.pop(c)
            self.put(c, back)
            if c == goal:
                return self.followMarks(start, goal)
            for d in range(4):
                other = self.move(c, d)
                if self.edge(c, d) and not self.marked(other):
                    offer = (paid + cost(other, c), (d + 2) % 4)
                    waiting[other] = min(offer, waiting.get(other, offer))
        return None

    def dig(self, todo, c, d):
        """Open the wall if an unmarked cell lies behind it."""
        other = self.move(c, d)
        if not self.onBoard(other) or self.marked(other):
            return False
        self.setEdge(c, d)
        self.put(other, ".")
        todo.append(other)
        return True

    def generateSearch(self, start):
        self.put(start, "S")
        todo = [start]
        while todo:
            random.shuffle(todo)
            c = todo.pop()
            for d in range(4):
                self.dig(todo, c, d)

    def generateGrowing(self, start, newest):
        self.put(start, "S")
        todo = [start]
        while todo:
            c = random.choice(todo) if random.uniform(0, 1) >= newest else todo[-1]
            if not any(self.dig(todo, c, d) for d in random.sample(range(4), 4)):
                todo.remove(c)

    def generateKruskal(self):
        walls = [((x, y), d) for x in range(self.width) for y in range(self.height) for d in range(2)]
        while walls:
            c, d = walls.pop(random.randrange(len(walls)))
            if self.onBoard(self.move(c, d)) and self.dfs(c, self.move(c, d)) is None:
                self.setEdge(c, d)
