"""However a search is written, each count of the player is that of a trace in plain Python."""

import random
import re
from itertools import product

from known_solutions import known, some, together
from submissions import COURSE, having, judge

from grader.core.program import Program
from grader.mazes.arguments import Costs, Lookup, Picks
from grader.mazes.player.model import Request
from grader.mazes.player.requested_calls import side_by_side
from grader.mazes.player.trace import Looks
from grader.sandbox.runner import Runner

SEARCH = """
def bfs(self, start, goal):
    ENDS
    came, todo = {start: [start]}, [start]
    TAKE
        if c == goal:
            return came[c][::WAY]
        LOOK
                came[n] = came[c] + [n]
                todo.append(n)
"""
ENDS = {"pass": "1", "start, goal = goal, start": "-1"}
TAKES = ["while todo:\n        c = todo.pop(0)", "for c in todo:", "for i in range(999):\n        c = todo[i]"]
LOOKS = [
    "for n in self.neighbours(c):\n            if n not in came:",
    "for d in range(4):\n            if (n := self.move(c, d)) not in came and self.edge(n, (d + 2) % 4):",
    "for d in range(4):\n            n = self.move(c, d)\n            x, y = c if d < 2 else n"
    "\n            if self.canGo[x][y][d % 2] and n not in came:",
]
STYLES = [
    SEARCH.replace("ENDS", ends).replace("WAY", ENDS[ends]).replace("TAKE", take).replace("LOOK", look)
    for ends, take, look in product(ENDS, TAKES, LOOKS)
]
MARKS_LATE = """
def bfs(self, start, goal):
    seen, todo = [], [[start]]
    while todo:
        path = todo.pop(0)
        seen.append(path[-1])
        if path[-1] == goal:
            return path
        todo += [path + [n] for n in self.neighbours(path[-1]) if n not in seen]
"""


def played(source, name, **request):
    runner = Runner(Program("laby.py", source), judge().sandbox)
    return side_by_side(runner, [COURSE[name]], Request(**request), {}).runs[0]


def traced(source, name, call):
    """The inner walls that the call reads, in order, the cells that it picks, and its answer. No code is shared."""
    walls, picked, namespace, maze = [], [], {"__name__": "laby"}, call.maze

    class Pair:
        def __init__(self, cell):
            self.ways = [(cell, (cell[0] + 1, cell[1])), (cell, (cell[0], cell[1] + 1))]

        def __getitem__(self, way):
            walls.extend([self.ways[way]] * maze.on_board(self.ways[way][1]))
            return maze.is_open(*self.ways[way])

    def argument(given):
        def pick(todo):
            index = given.numbers[len(picked) % len(given.numbers)] % len(todo)
            picked.append(tuple(todo[index]))
            return index

        makers = {Picks: pick, Lookup: lambda c: given.table.get(tuple(c), given.default)}
        makers[Costs] = lambda a, b: given.lengths[tuple(sorted(map(tuple, (a, b))))]
        return makers.get(type(given), given)

    exec(source, namespace)
    namespace["Laby"].__str__ = lambda self: ""  # printing is no look
    laby = namespace["Laby"](maze.width, maze.height)
    laby.canGo = [[Pair((x, y)) for y in range(maze.height)] for x in range(maze.width)]
    random.seed(call.seed)
    return walls, picked, getattr(laby, name)(*map(argument, call.args))


def assert_counts_are_true(source, name, seed):
    run = played(source, name, size=(6, 5), seed=seed)
    if not run.finished:
        return False
    walls, picked, answer = traced(source, name, run.case[-1])
    expected = {"looks": len(walls), "walls": len(set(walls)), "picked": len(set(picked))}
    assert {key: run.counts.get(key, 0) for key in expected} == expected
    looks = Looks(run.picture.maze, run.steps)
    if min(run.steps, default=0) >= 0:
        assert [wall for step in run.steps for wall in Looks(looks.maze, [step]).walls] == walls
        assert looks.picked == picked
    if "steps" in run.counts:
        assert run.counts["steps"] == len(list(answer)) - 1
    return True


def test_every_style_of_search_is_counted_as_it_ran():
    assert all(assert_counts_are_true(having(style), "bfs", seed) for seed, style in enumerate(STYLES))


def test_the_catalogue_is_counted_as_it_ran_singly_and_in_pairs():
    """A pair is a search and a `neighbours`. Code that draws on chance or on a set's order may differ at home."""
    searches, tools = (
        [path for path in known(*names) if not re.search(r"random\.|\{[^:}]* for ", path.read_text("utf-8"))]
        for names in (("search", "dfs", "bfs", "dijkstra", "aStar"), ("neighbours",))
    )
    searches = [path for path in searches if path.stem != "wrong-set-for-queue"]
    finished = 0
    for seed, path in enumerate(some(searches, 16)):
        for paths in ([path], [path, random.Random(seed).choice(tools)]):
            finished += assert_counts_are_true(together(*paths), path.parent.name, seed)
    assert finished > 20


def test_a_search_that_marks_too_late_looks_as_wasteful_as_it_is():
    late, usual = (played(having(code), "bfs", size=(8, 8), terrain=True) for code in (MARKS_LATE, STYLES[0]))
    assert late.counts["walls"] == usual.counts["walls"] and late.counts["looks"] > 3 * usual.counts["looks"]
    assert [Looks(run.picture.maze, run.steps).has_third_looks for run in (late, usual)] == [True, False]
