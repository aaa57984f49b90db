"""The largest case, and repeated calls, are left out only where they could show nothing new."""

import pytest
from submissions import COURSE, RIGHT, graded, having, judge

from grader.core.program import Program
from grader.judge.asking.traits import traits_of

BFS = """
def bfs(self, start, goal{parameter}):
    before, todo, count = {{start: None}}, [start], 0
    while todo:
        cell, count = todo.pop(0), count + 1
        {each}
        if cell == goal:
            {way_back}
        for other in self.neighbours(cell):
            if other not in before:
                before[other] = cell
                todo.append(other)
"""
WAY_BACK = """path = [goal]
            while path[-1] != start:
                path.append(before[path[-1]])
            return path[::-1]"""
COPY = "from copy import deepcopy"
GIVES_UP = "if count > LIMIT: return None"
OWN_LIMIT = "if count > self.limit: return None"
NODE = """
class Node:
    def __init__(self, cell, before):
        self.cell, self.parent = cell, before[cell]
        self.before = before
    def __iter__(self):
        if self.parent:
            yield from Node(self.parent, self.before)
        yield self.cell
"""


def bfs(each="pass", way_back=WAY_BACK, parameter="", top="", end=""):
    return f"{top}\n{having(BFS.format(each=each, way_back=way_back, parameter=parameter))}\n{end}\n"


def is_spared(source, name="bfs"):
    large = next(check for check in COURSE[name].checks if check.rehearsal)
    return large.cases[0] in judge(name).grading(Program("laby.py", source)).examined(COURSE[name]).spared


WRONG_WHEN_LARGE = {
    "a number": bfs("if count > 1000: return None"),
    "a float": bfs("if count > 1e3: return None"),
    "a fraction": bfs("if count * 0.001 > 1: return None"),
    "a multiple of the sides": bfs("if count > 10 * (self.width + self.height): return None"),
    "small factors": bfs("rim = 2 * self.width + 2 * self.height\n        if count > 4 * rim: return None"),
    "a share of the sides": bfs("if len(str(count // (self.width + self.height))) > 1: return None"),
    "a power": bfs("if count > 4**4 * 2: return None"),
    "a shift": bfs("if count > 2 << 4 + 4: return None"),
    "digits in a string": bfs("if count > int('999'): return None"),
    "an assert": bfs("assert count < 500"),
    "a variable": bfs(f"LIMIT = 999\n        {GIVES_UP}"),
    "a default": bfs(GIVES_UP, parameter=", LIMIT=999"),
    "a constant": bfs(GIVES_UP, top="LIMIT = 999"),
    "a constant from another": bfs(GIVES_UP, top="MOST: int = 999\nLIMIT = MOST"),
    "one of two constants": bfs(GIVES_UP, top="LEAST, LIMIT = 0, 999"),
    "a constant in a block": bfs(GIVES_UP, top="if True: LIMIT = 999"),
    "a loop's variable": bfs(GIVES_UP, top="for LIMIT in range(999):\n    pass"),
    "a counter": bfs(GIVES_UP, top="LIMIT = 0\nfor _ in range(999):\n    LIMIT += 1"),
    "a global": bfs(GIVES_UP, top="def start():\n    global LIMIT\n    LIMIT = 999\nstart()"),
    "a filled table": bfs("SLOTS[count]", top="SLOTS = []\ndef fill():\n    SLOTS.extend(range(999))\nfill()"),
    "on the class": bfs(OWN_LIMIT, end="Laby.limit = 999"),
    "in the constructor": bfs(OWN_LIMIT).replace("self.width = width", "self.width, self.limit = width, 999"),
    "in a property": having("@property\ndef limit(self):\n    return 999", bfs(OWN_LIMIT)),
    "under another name": bfs(GIVES_UP, top="LIMIT = 999").replace("def bfs", "def wide") + "Laby.bfs = Laby.wide",
    "bytes": bfs("bytearray([count // 2])"),
    "identity": bfs("if count + 1 - 1 is not count: return None"),
    "recursion": bfs(way_back="back = lambda c: back(before[c]) + [c] if c else []\n            return back(goal)"),
    "recursion without a name": bfs(way_back="return list(Node(goal, before))", top=NODE),
    "recursion in the library": bfs(
        "nest = [nest] if count > 1 else 0\n        cell == goal and deepcopy(nest)", top=COPY
    ),
}


@pytest.mark.parametrize("source", WRONG_WHEN_LARGE.values(), ids=WRONG_WHEN_LARGE)
def test_a_fault_that_only_the_largest_maze_shows_is_still_found(source):
    (result,) = graded(source, "bfs").exercises
    assert [check.name for check in result.checks if check.status != "passed"] == ["large"]


def test_the_reference_is_spared_every_maze_of_40_by_40():
    asked = [e.name for e in COURSE.exercises if any(c.rehearsal for c in e.checks) and not is_spared(RIGHT, e.name)]
    assert asked == []


@pytest.mark.parametrize(
    "source",
    [bfs(), bfs("unused = 1000"), bfs(end="maze = Laby(30, 30)\nmaze.bfs((0, 0), (29, 29))"), bfs(top="SIDE = 30")],
    ids=["plain", "unused variable", "own test", "unused constant"],
)
def test_numbers_that_the_exercise_cannot_reach_cost_nothing(source):
    assert is_spared(source)


def test_work_that_grows_faster_than_the_maze_is_not_spared():
    assert not is_spared(bfs("cell in list(before)"))


def test_right_recursion_passes_though_the_rehearsal_breaks_it_off():
    climb = """
    depth = 0
    def climb(self, steps):
        Laby.depth += 1
        steps and self.climb(steps - 1)
        Laby.depth -= 1
    """
    source = having(climb, bfs("assert Laby.depth == 0\n        count == 1 and self.climb(self.width * 4)"))
    source = source.replace("class Laby:\n", "class Laby:\n    depth = 0\n")
    assert not is_spared(source)
    assert graded(source, "bfs").exercises[0].status == "passed"


COUNT = "sum(sum(pair) for column in {0}.canGo for pair in column)"
OWN_COUNT = COUNT.format("self")


def counting(body, head="def countEdges(self):", top="", start=""):
    source = having("\n    ".join([head, *body]))
    return f"{top}\n{source}".replace("self.width = width", f"self.width = width; {start}")


WRONG_WHEN_REPEATED = {
    "a new attribute": counting([f"if not hasattr(self, 'known'): self.known = {OWN_COUNT}", "return self.known"]),
    "the constructor's": counting([f"self.all.append({OWN_COUNT})", "return self.all[0]"], start="self.all = [0][1:]"),
    "under another name": counting(
        [f"me.all += [{COUNT.format('me')}]", "return me.all[0]"], "def countEdges(me):", "", "self.all = [0][1:]"
    ),
    "the object's dict": counting([f"return self.__dict__.setdefault('known', {OWN_COUNT})"]),
    "a cache": counting([f"return {OWN_COUNT}"], "@functools.cache\ndef countEdges(self):", "import functools"),
    "a cache put on later": counting([f"return {OWN_COUNT}"], top="import functools")
    + "Laby.countEdges = functools.cache(Laby.countEdges)",
    "a default": counting([f"return known.setdefault(self, {OWN_COUNT})"], "def countEdges(self, known={}):"),
    "a global": counting([f"return KNOWN.setdefault(self, {OWN_COUNT})"], top="KNOWN = {0: 0}"),
    "old marks": counting([f"return {OWN_COUNT} * (self.mark[0][0] == ' ')"]),
    "the drawing": counting([f"return {OWN_COUNT} * ('*' not in str(self))"]),
}


@pytest.mark.parametrize("source", WRONG_WHEN_REPEATED.values(), ids=WRONG_WHEN_REPEATED)
def test_a_fault_that_only_repeated_calls_show_is_still_found(source):
    assert traits_of(Program("laby.py", source), COURSE["countEdges"]).may_keep_state
    (result,) = graded(source, "countEdges").exercises
    assert [check.name for check in result.checks if check.status != "passed"] == ["again"]


def test_code_that_uses_only_its_own_variables_keeps_nothing():
    names = [
        e.name for e in COURSE.select(["graphs", "search"]) if traits_of(Program("laby.py", RIGHT), e).may_keep_state
    ]
    assert names == ["markPath"]
