"""The class Laby with every exercise solved.

The skeleton is made from this file: an exercise's docstring is its statement, and the indented block at the
docstring's end is its example. No statement names another exercise, since a handout may leave that one out.
The German statements are in laby.de.toml.
"""

import heapq
import random
from collections import deque
from collections.abc import Callable, Sequence
from itertools import pairwise

Cell = tuple[int, int]
Path = list[Cell]
Cost = Callable[[Cell, Cell], float]
Estimate = Callable[[Cell], float]


class Laby:
    """A maze on a grid. A cell is a tuple (x, y), and (0, 0) is at the top left.

    A direction is a number: 0 is right, 1 is down, 2 is left, 3 is up.
    """

    VECS = [[1, 0], [0, 1], [-1, 0], [0, -1]]

    def __init__(self, width: int, height: int) -> None:
        """Make a maze in which every wall is closed.

        canGo[x][y] is [right, down]: are these two ways out of (x, y) open?
        mark[x][y] is the one character that print(maze) shows in that cell.
        """
        self.width = width
        self.height = height
        self.canGo = [[[False, False] for y in range(height)] for x in range(width)]
        self.mark = [[" " for y in range(height)] for x in range(width)]

    def clearMarks(self) -> None:
        """Set every mark back to a space."""
        for x in range(self.width):
            for y in range(self.height):
                self.mark[x][y] = " "

    def onBoard(self, c: Cell) -> bool:
        """Is c a cell of this maze?"""
        return 0 <= c[0] < self.width and 0 <= c[1] < self.height

    def move(self, c: Cell, d: int) -> Cell:
        """Return the place one step from c in direction d, on the board or not."""
        dx, dy = self.VECS[d]
        return (c[0] + dx, c[1] + dy)

    def edge(self, c: Cell, d: int) -> bool:
        """Is the step from c in direction d open? Off the board, it never is."""
        other = self.move(c, d)
        if not self.onBoard(c) or not self.onBoard(other):
            return False
        x, y = c if d < 2 else other
        return self.canGo[x][y][d % 2]

    def setEdge(self, c: Cell, d: int, value: bool = True) -> None:
        """Open the step from c in direction d, or close it with value=False.

        This holds for both ends of the step. The outer wall stays closed.
        """
        other = self.move(c, d)
        if self.onBoard(c) and self.onBoard(other):
            x, y = c if d < 2 else other
            self.canGo[x][y][d % 2] = value

    def __str__(self) -> str:
        """Draw the maze as text. This is what print(maze) shows."""
        text = "+" + "---+" * self.width + "\n"
        for y in range(self.height):
            row, floor = "|", "+"
            for x in range(self.width):
                right, down = self.canGo[x][y]
                row += " " + self.mark[x][y] + ("  " if right else " |")
                floor += "   +" if down else "---+"
            text += row + "\n" + floor + "\n"
        return text

    # Graphs

    def neighbours(self, c: Cell) -> list[Cell]:
        """Return a list of the cells that are one open step away from the cell c.

        Each of them is in the list once. The order is up to you.

            +---+---+---+
            |           |
            +---+   +---+
            |   |   |   |
            +---+---+---+
            maze.neighbours((1, 0))  ->  [(2, 0), (1, 1), (0, 0)]
            maze.neighbours((0, 1))  ->  []
        """
        return [self.move(c, d) for d in range(4) if self.edge(c, d)]

    def countEdges(self) -> int:
        """Return the number of edges: the open steps between two cells.

        An edge counts once, although you can walk it both ways.

            +---+---+---+
            |           |
            +---+   +---+
            |   |   |   |
            +---+---+---+
            maze.countEdges()  ->  3
        """
        return sum(right + down for column in self.canGo for right, down in column)

    def isPath(self, path: Path) -> bool:
        """Can you walk along this list of cells? Return True or False.

        You can if the list is not empty, all its cells are on the board, and an
        open step leads from each cell to the next. A cell may come again later,
        but standing still is not a step.

            +---+---+---+
            |           |
            +---+   +---+
            |   |   |   |
            +---+---+---+
            maze.isPath([(0, 0), (1, 0), (1, 1)])  ->  True
            maze.isPath([(0, 0), (1, 0), (0, 0)])  ->  True
            maze.isPath([(2, 1)])                  ->  True
            maze.isPath([(0, 0), (0, 1)])          ->  False
            maze.isPath([(0, 0), (0, 0)])          ->  False
        """
        return len(path) > 0 and self.onBoard(path[0]) and all(b in self.neighbours(a) for a, b in pairwise(path))

    def isConnected(self) -> bool:
        """Can you get from every cell to every other cell? Return True or False.

        A maze with only one cell is connected.

            +---+---+---+
            |           |
            +---+   +   +
            |       |   |
            +---+---+---+
            maze.isConnected()  ->  True

            +---+---+---+
            |       |   |
            +---+   +   +
            |       |   |
            +---+---+---+
            maze.isConnected()  ->  False
        """
        return self._countComponents() == 1

    def hasCycle(self) -> bool:
        """Is there a cycle anywhere in the maze? Return True or False.

        A cycle is a round trip that uses no edge twice, so one step there and
        back is not a cycle. The maze may be in several pieces, and the cycle may
        be in any of them.

            +---+---+---+
            |   |       |
            +   +   +   +
            |   |       |
            +---+---+---+
            maze.hasCycle()  ->  True

            +---+---+---+
            |   |       |
            +   +   +---+
            |   |       |
            +---+---+---+
            maze.hasCycle()  ->  False
        """
        # Without a cycle each component is a tree, and has one edge fewer than it has cells.
        return self.countEdges() > self.width * self.height - self._countComponents()

    def isTree(self) -> bool:
        """Is the maze a tree? Return True or False.

        A tree is connected and has no cycle.

            +---+---+---+
            |           |
            +---+   +   +
            |       |   |
            +---+---+---+
            maze.isTree()  ->  True

            +---+---+---+
            |           |
            +---+   +   +
            |   |       |
            +---+---+---+
            maze.isTree()  ->  False
        """
        return self.isConnected() and not self.hasCycle()

    def markPath(self, path: Path) -> None:
        """Mark the cells of the path, so that print(maze) shows it.

        Afterwards each cell of the path has one visible character of your choice
        as its mark. Every other cell has " ", even if it had a mark before. You
        can count on the path being one that can be walked.

            +---+---+---+
            |         o |
            +---+   +---+
            |   |   |   |
            +---+---+---+
            maze.markPath([(0, 0), (1, 0), (1, 1)])
            print(maze)
            +---+---+---+
            | *   *     |
            +---+   +---+
            |   | * |   |
            +---+---+---+
        """
        self.clearMarks()
        for x, y in path:
            self.mark[x][y] = "*"

    def _cells(self) -> list[Cell]:
        return [(x, y) for x in range(self.width) for y in range(self.height)]

    def _countComponents(self) -> int:
        """A search with no goal uses up one component. Count how many searches use up the maze."""
        unseen = set(self._cells())
        count = 0
        while unseen:
            count += 1
            todo = [unseen.pop()]
            while todo:
                for neighbour in self.neighbours(todo.pop()):
                    if neighbour in unseen:
                        unseen.remove(neighbour)
                        todo.append(neighbour)
        return count

    # Search: the rule for the to-do list makes the algorithm

    def search(self, start: Cell, goal: Cell, pick: Callable[[Sequence[Cell]], int]) -> Path | None:
        """Return a path from start to goal, or None. pick decides where to go on.

        Keep a to-do list of cells, oldest first. At first it is [start], and only
        start counts as seen. Then, again and again:
        1. Call pick(todo) once. It returns an index into the list, from 0.
        2. Take the cell at that index out. The others keep their order.
        3. Add each of its neighbours that is not yet seen to the end of the list.
           That neighbour is now seen, and the cell taken out is its predecessor.
        Stop when you have reached the goal or the list is empty. In the path,
        each cell comes right after its predecessor.

            +---+---+---+
            |           |
            +---+   +---+
            |   |   |   |
            +---+---+---+
            def pick(todo): return 0
            maze.search((0, 0), (1, 1), pick)  ->  [(0, 0), (1, 0), (1, 1)]
            maze.search((0, 0), (0, 1), pick)  ->  None
        """
        predecessor: dict[Cell, Cell | None] = {start: None}
        todo = deque([start])
        while todo:
            index = pick(todo)
            cell = todo[index]
            del todo[index]
            if cell == goal:
                return self._pathTo(goal, predecessor)
            for neighbour in self.neighbours(cell):
                if neighbour not in predecessor:
                    predecessor[neighbour] = cell
                    todo.append(neighbour)
        return None

    def dfs(self, start: Cell, goal: Cell) -> Path | None:
        """Return a path from start to goal, found depth-first, or None.

        Depth-first means: always go on from the newest cell on the to-do list.
        No cell is in the path twice. The path need not be a shortest one, and you
        may try the neighbours in any order. Mind that a corridor can be 1600
        cells long, while Python allows only about 1000 nested calls.

            +---+---+---+
            |           |
            +---+   +---+
            |   |       |
            +---+---+---+
            maze.dfs((0, 0), (2, 1))  ->  [(0, 0), (1, 0), (1, 1), (2, 1)]
            maze.dfs((0, 0), (0, 1))  ->  None
        """
        return self.search(start, goal, lambda todo: len(todo) - 1)

    def bfs(self, start: Cell, goal: Cell) -> Path | None:
        """Return a path from start to goal with the fewest steps, or None.

        Breadth-first search finds one: it always goes on from the oldest cell on
        the to-do list. If several paths are equally short, any of them will do.

            +---+---+---+
            |           |
            +   +---+   +
            |           |
            +---+---+---+
            maze.bfs((0, 0), (1, 1))  ->  [(0, 0), (0, 1), (1, 1)]
            maze.bfs((2, 0), (2, 0))  ->  [(2, 0)]
        """
        return self.search(start, goal, lambda todo: 0)

    def dijkstra(self, start: Cell, goal: Cell, cost: Cost) -> Path | None:
        """Return a cheapest path from start to goal, or None.

        cost(a, b) tells you what the open step between the neighbours a and b
        costs: an int or a float above 0, the same in both directions. A path
        costs the sum of its steps. If several are cheapest, any of them will do.
        In the example, the numbers are the costs.

            +---+---+
            |   9   |
            + 1 + 2 +
            |   3   |
            +---+---+
            cost((0, 0), (1, 0))                 ->  9
            maze.dijkstra((0, 0), (1, 0), cost)  ->  [(0, 0), (0, 1), (1, 1), (1, 0)]
        """
        return self._searchCheapestFirst(start, goal, cost, lambda c: 0)

    def aStar(self, start: Cell, goal: Cell, cost: Cost, estimate: Estimate) -> Path | None:
        """Return a cheapest path from start to goal, or None. Save work with A*.

        cost(a, b) tells you what the open step between the neighbours a and b
        costs: an int or a float above 0, the same in both directions.
        estimate(c) guesses what the rest of the way from c to the goal costs. It
        is 0 or more, never too high, and one step lowers it by at most that
        step's cost.

        Always take out the cell whose cost so far plus estimate is lowest. Ask
        cost only about the edges of cells that you take out: the grader counts
        these edges to see whether the estimate saves you work.
        In the example, the numbers are the costs.

            +---+---+---+
            |   1   5   |
            + 2 + 1 + 1 +
            |   2   1   |
            +---+---+---+
            def estimate(c): return abs(c[0] - 2) + abs(c[1] - 1)
            maze.aStar((0, 0), (2, 1), cost, estimate)
                ->  [(0, 0), (1, 0), (1, 1), (2, 1)]
        """
        return self._searchCheapestFirst(start, goal, cost, estimate)

    def _searchCheapestFirst(self, start: Cell, goal: Cell, cost: Cost, estimate: Estimate) -> Path | None:
        """The same search, with a heap as its to-do list. A cheaper way to a cell replaces its predecessor."""
        predecessor: dict[Cell, Cell | None] = {start: None}
        distance: dict[Cell, float] = {start: 0}
        done = set()
        todo = [(estimate(start), start)]
        while todo:
            _, cell = heapq.heappop(todo)
            if cell == goal:
                return self._pathTo(goal, predecessor)
            if cell in done:  # it joined again by a cheaper way, and this is its old entry
                continue
            done.add(cell)
            for neighbour in self.neighbours(cell):
                total = distance[cell] + cost(cell, neighbour)
                if neighbour not in distance or total < distance[neighbour]:
                    predecessor[neighbour] = cell
                    distance[neighbour] = total
                    heapq.heappush(todo, (total + estimate(neighbour), neighbour))
        return None

    def _pathTo(self, goal: Cell, predecessor: dict[Cell, Cell | None]) -> Path:
        path = [goal]
        while (cell := predecessor[path[-1]]) is not None:
            path.append(cell)
        return path[::-1]

    # Generate: a search with no goal makes a maze

    def generateSearch(self, start: Cell) -> None:
        """Turn the maze into a random tree, by a search that has no goal.

        At first only start is in the tree and on the to-do list. Until the list
        is empty: take a cell out, each with the same chance (random.randrange
        helps). Open the walls to all the cells beside it that are not yet in the
        tree. They join the tree and the list. The example is one possible result.

            maze = Laby(3, 2)
            maze.generateSearch((0, 0))
            print(maze)
            +---+---+---+
            |           |
            +   +   +---+
            |   |       |
            +---+---+---+
        """
        tree = {start}
        todo = [start]
        while todo:
            cell = todo.pop(random.randrange(len(todo)))
            for d in self._waysOut(cell, tree):
                todo.append(self._grow(tree, cell, d))

    def generateGrowing(self, start: Cell, newest: float) -> None:
        """Turn the maze into a random tree that grows one edge at a time.

        At first only start is in the tree and on the to-do list. Until the list
        is empty:
        1. With probability newest (from 0 to 1; random.random helps), choose the
           cell that joined the list last. Otherwise choose any, at random.
        2. If there are cells beside it that are not yet in the tree, open the
           wall to one of them, at random. That one joins the tree and the end of
           the list. The chosen cell keeps its place in the list.
        3. If there are none, the chosen cell leaves the list.
        newest = 1 gives long corridors, and 0 gives many short dead ends. The
        example is one possible result.

            maze = Laby(3, 2)
            maze.generateGrowing((0, 0), 1)
            print(maze)
            +---+---+---+
            |   |       |
            +   +   +   +
            |       |   |
            +---+---+---+
        """
        tree = {start}
        todo = [start]
        while todo:
            index = -1 if random.random() < newest else random.randrange(len(todo))
            if ways := self._waysOut(todo[index], tree):
                todo.append(self._grow(tree, todo[index], random.choice(ways)))
            else:
                del todo[index]

    def generateKruskal(self) -> None:
        """Turn the maze into a random tree, by joining its components.

        At first each cell is a component of its own. Choose a wall at random,
        from the whole board (random.choice or random.shuffle helps). Open it only
        if the cells on its two sides are in different components, which then
        become one. Go on until one component is left. Every tree must be able to
        come out. The maze is at most 10x10. The example is one possible result.

            maze = Laby(3, 2)
            maze.generateKruskal()
            print(maze)
            +---+---+---+
            |   |       |
            +   +   +---+
            |           |
            +---+---+---+
        """
        component = {cell: [cell] for cell in self._cells()}  # the cells of a component share one list
        walls = [(cell, d) for cell in component for d in (0, 1) if self.onBoard(self.move(cell, d))]
        random.shuffle(walls)
        for cell, d in walls:
            smaller, larger = sorted((component[cell], component[self.move(cell, d)]), key=len)
            if smaller is not larger:
                self.setEdge(cell, d)
                larger.extend(smaller)
                for member in smaller:
                    component[member] = larger

    def _waysOut(self, cell: Cell, tree: set[Cell]) -> list[int]:
        """The directions from `cell` to cells that are not yet in the tree."""
        return [d for d in range(4) if (other := self.move(cell, d)) not in tree and self.onBoard(other)]

    def _grow(self, tree: set[Cell], cell: Cell, d: int) -> Cell:
        """Open a wall, and return the cell behind it, which is now in the tree."""
        self.setEdge(cell, d)
        other = self.move(cell, d)
        tree.add(other)
        return other


if __name__ == "__main__":
    maze = Laby(12, 12)
    maze.generateGrowing((0, 0), 0.8)
    maze.markPath(maze.bfs((0, 0), (11, 11)) or [])
    print(maze)
