"""What a generator left behind: whether it is a tree, and the traces that two of the algorithms leave in it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, wraps
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from grader.course import Answer, Call, Finding, Message
from grader.course.exercise import Rule
from grader.mazes import facts
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Cell, Edge, Maze, edge_between

Wall = tuple[int, int]
"""The place between two neighbours, open or closed, as a pair of `Maze.index` numbers."""


@dataclass(frozen=True, eq=False)
class Tree:
    """A spanning tree, hung up at `root`. Cells are `Maze.index` numbers, and the root is its own parent."""

    maze: Maze
    root: int
    steps: list[Wall]  # (parent, child), every cell's subtree in one piece
    parent: list[int]
    depth: list[int]

    def closed_walls(self) -> list[Wall]:
        parent = self.parent
        walls = inner_walls(self.maze.width, self.maze.height)
        return [(a, b) for a, b in walls if parent[a] != b and parent[b] != a]

    def subtree_sizes(self) -> list[int]:
        sizes = [1] * self.maze.size
        for parent, child in reversed(self.steps):
            sizes[parent] += sizes[child]
        return sizes

    @cached_property
    def walls_between_branches(self) -> dict[Wall, int]:
        """The closed walls where neither side is an ancestor of the other, each with the fork where they part."""
        sizes, place = self.subtree_sizes(), [0] * self.maze.size
        for number, (_, child) in enumerate(self.steps, start=1):
            place[child] = number
        forks = {}
        for a, b in self.closed_walls():
            if not -sizes[b] < place[b] - place[a] < sizes[a]:
                fork = self.parent[a]
                while not 0 < place[b] - place[fork] < sizes[fork]:
                    fork = self.parent[fork]
                forks[a, b] = fork
        return forks

    def edge(self, wall: Wall) -> Edge:
        return edge_between(self.maze.cell(wall[0]), self.maze.cell(wall[1]))


@cache
def inner_walls(width: int, height: int) -> list[Wall]:
    return Maze.without_walls(width, height).index_pairs()


def start_of(call: Call) -> Cell | None:
    return call.args[0] if call.args else None


@lru_cache(maxsize=64)  # several checks look at each maze
def tree_of(maze: Maze | None, root: Cell | None = None) -> Tree | None:
    """None unless the maze is a tree. Without a root, it hangs from the top left corner."""
    if maze is None or len(pairs := maze.index_pairs()) != maze.size - 1:
        return None
    beside: list[list[int]] = [[] for _ in range(maze.size)]
    for a, b in pairs:
        beside[a].append(b)
        beside[b].append(a)
    top = maze.index(root or (0, 0))
    parent, depth, todo, steps = [top] * maze.size, [-1] * maze.size, [top], []
    depth[top] = 0
    while todo:
        above = todo.pop()
        steps.append((parent[above], above))
        for below in beside[above]:
            if depth[below] < 0:
                parent[below], depth[below] = above, depth[above] + 1
                todo.append(below)
    return Tree(maze, top, steps[1:], parent, depth) if len(steps) == maze.size else None


def cut_off_cells(maze: Maze, origin: Cell) -> list[Cell]:
    return sorted(cell for piece in facts.pieces(maze) if origin not in piece for cell in piece)


def shown(call: Call, maze: Maze, walls: list[Edge] | None = None) -> list[Picture]:
    """The student's maze, with `walls` marked, or else whatever keeps it from being a tree."""
    start = start_of(call)
    cut_off = cut_off_cells(maze, start or (0, 0))
    return [Picture(maze, Message("generate.yours"), start, bad_steps=walls or facts.cycle(maze), bad_cells=cut_off)]


def about_maze(rule: Callable[[Call, Maze], Finding | None]) -> Rule:
    """A rule about the walls, which can only be read while `canGo` has its shape."""

    @wraps(rule)
    def checked(call: Call, answer: Answer) -> Finding | None:
        return rule(call, answer.maze) if answer.maze else Finding("generate.wrecked")

    return checked


def about_tree(rule: Callable[[Call, Tree], Finding | None]) -> Rule:
    """A rule that makes sense only for a tree."""

    @wraps(rule)
    def checked(call: Call, answer: Answer) -> Finding | None:
        tree = tree_of(answer.maze, start_of(call))
        return rule(call, tree) if tree else is_tree(call, answer)

    return checked


@about_maze
def edge_count(call: Call, maze: Maze) -> Finding | None:
    opened = len(maze.index_pairs())
    if opened == maze.size - 1:
        return None
    key = "generate.too_many" if opened >= maze.size else "generate.too_few"
    return Finding(key, cells=maze.size, needed=maze.size - 1, opened=opened, pictures=shown(call, maze))


@about_maze
def connected(call: Call, maze: Maze) -> Finding | None:
    origin = start_of(call) or (0, 0)
    if not tree_of(maze) and (cut_off := cut_off_cells(maze, origin)):  # a tree spares the import of networkx
        return Finding("generate.cut_off", origin=origin, cell=cut_off[0], pictures=shown(call, maze))
    return None


@about_maze
def no_cycle(call: Call, maze: Maze) -> Finding | None:
    if not tree_of(maze) and (cycle := facts.cycle(maze)):
        return Finding("generate.cycle", cell=cycle[0][0], pictures=shown(call, maze))
    return None


@about_maze
def outer_wall(call: Call, maze: Maze) -> Finding | None:
    allowed = Maze.without_walls(maze.width, maze.height).openings
    if gaps := [maze.cell(i) for i, bits in enumerate(maze.openings) if bits & ~allowed[i]]:
        picture = Picture(maze, Message("generate.yours"), start_of(call), bad_cells=gaps)
        return Finding("generate.gap", cell=gaps[0], pictures=[picture])
    return None


def is_tree(call: Call, answer: Answer) -> Finding | None:
    return None if tree_of(answer.maze) else connected(call, answer) or no_cycle(call, answer)


def is_maze(call: Call, answer: Answer) -> Finding | None:
    return is_tree(call, answer) or outer_wall(call, answer)


def from_any_cell(rule: Rule) -> Rule:
    """The rule about a tree, for a generator that may have begun elsewhere than at its start."""

    def lenient(call: Call, answer: Answer) -> Finding | None:
        if not (finding := rule(call, answer)) or not tree_of(answer.maze):
            return finding
        others = (call.but(args=(cell, *call.args[1:])) for cell in answer.maze.cells())
        return finding if all(rule(other, answer) for other in others) else None

    return lenient


@lru_cache(maxsize=64)
def walls_no_search_leaves(tree: Tree) -> list[Wall]:
    """Closed walls that cannot all be closed, in whichever order a search from the root took the cells out.

    A closed wall between a and b means that b was in the maze before a was taken out, and the other way round.
    """
    closed = tree.closed_walls()
    if at_root := [wall for wall in closed if tree.root in wall]:
        return at_root
    reasons = {(tree.parent[a], b): wall for wall in closed for a, b in (wall, wall[::-1])}
    earlier: dict[int, list[int]] = {}
    for first, second in (*tree.steps, *reasons):
        earlier.setdefault(second, []).append(first)
    try:
        TopologicalSorter(earlier).prepare()
    except CycleError as error:
        return [reasons[step] for step in pairwise(error.args[1]) if step in reasons]
    return []


@about_tree
def all_neighbours(call: Call, tree: Tree) -> Finding | None:
    walls = walls_no_search_leaves(tree)
    if not walls:
        return None
    edges = [tree.edge(wall) for wall in walls]
    key = "generate.start_walled" if tree.root in walls[0] else "generate.no_search"
    return Finding(key, a=edges[0][0], b=edges[0][1], pictures=shown(call, tree.maze, edges))


@about_tree
def corridors(call: Call, tree: Tree) -> Finding | None:
    if walls := tree.walls_between_branches:
        a, b = tree.edge(min(walls))
        return Finding("generate.branched_early", a=a, b=b, pictures=shown(call, tree.maze, [(a, b)]))
    return None
