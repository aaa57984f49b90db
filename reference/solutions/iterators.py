# An experienced hand: generators, deques, sets and union-find, and answers that are not lists.
import heapq
import random
from collections import deque
from itertools import count, pairwise, product


def unwind(link):
    """The cells of a chain of (cell, link) pairs, oldest first."""
    path = deque()
    while link:
        cell, link = link
        path.appendleft(cell)
    return path


def joined(leader, a, b):
    """Join the sets of a and b. False if they were one already."""
    while a in leader:
        a = leader[a]
    while b in leader:
        b = leader[b]
    if a != b:
        leader[a] = b
    return a != b


class Laby:
    def steps(self):
        """Each cell with each direction that leads right or down on the board."""
        for x, y, d in product(range(self.width), range(self.height), (0, 1)):
            if self.onBoard(other := self.move((x, y), d)):
                yield (x, y), d, other

    def joins(self):
        leader = {}
        return [joined(leader, a, b) for a, d, b in self.steps() if self.edge(a, d)]

    def neighbours(self, c):
        return {self.move(c, d) for d in range(4) if self.edge(c, d)}

    def countEdges(self):
        return sum(self.edge(a, d) for a, d, _ in self.steps())

    def isPath(self, path):
        return any(map(self.onBoard, path[:1])) and all(b in self.neighbours(a) for a, b in pairwise(path))

    def isConnected(self):
        return sum(self.joins()) == self.width * self.height - 1

    def hasCycle(self):
        return not all(self.joins())

    def isTree(self):
        return self.joins() == [True] * (self.width * self.height - 1)

    def markPath(self, path):
        cells = set(path)
        self.mark = [["+" if (x, y) in cells else " " for y in range(self.height)] for x in range(self.width)]

    def explore(self, start, goal, take):
        links, todo = {start: (start, None)}, deque([start])
        while todo:
            cell = take(todo)
            fresh = {other: (other, links[cell]) for other in self.neighbours(cell) if other not in links}
            links |= fresh
            todo += fresh
        return unwind(links[goal]) if goal in links else None

    def search(self, start, goal, pick):
        def take(todo):
            todo.remove(cell := todo[pick(todo)])
            return cell

        return self.explore(start, goal, take)

    def dfs(self, start, goal):
        return self.explore(start, goal, deque.pop)

    def bfs(self, start, goal):
        path = self.explore(goal, start, deque.popleft)
        return path and reversed(path)

    def dijkstra(self, start, goal, cost):
        return self.aStar(start, goal, cost, lambda c: 0)

    def aStar(self, start, goal, cost, estimate):
        ticket, done = count(), set()
        heap = [(0, next(ticket), 0, (start, None))]
        while heap:
            *_, paid, link = heapq.heappop(heap)
            cell = link[0]
            if cell == goal:
                return iter(unwind(link))
            if cell not in done:
                done.add(cell)
                for other in self.neighbours(cell) - done:
                    total = paid + cost(cell, other)
                    heapq.heappush(heap, (total + estimate(other), next(ticket), total, (other, link)))
        return None

    def openings(self, cell, outside):
        """Open walls to cells outside the tree in random order, one each time that it is asked."""
        for d in random.sample(range(4), 4):
            if (other := self.move(cell, d)) in outside:
                outside.remove(other)
                self.setEdge(cell, d)
                yield other

    def generateSearch(self, start):
        outside = set(product(range(self.width), range(self.height))) - {start}
        todo = [start]
        while outside:
            todo += self.openings(todo.pop(int(random.random() * len(todo))), outside)
        return self

    def generateGrowing(self, start, newest):
        outside = set(product(range(self.width), range(self.height))) - {start}
        todo = [self.openings(start, outside)]
        while outside:
            (walls,) = random.choices([todo[-1], random.choice(todo)], [newest, 1 - newest])
            if other := next(walls, None):
                todo.append(self.openings(other, outside))
            else:
                todo.remove(walls)
        return self

    def generateKruskal(self):
        leader = {}
        for a, d, b in sorted(self.steps(), key=lambda _: random.random()):
            self.setEdge(a, d, joined(leader, a, b))
        return self
