"""Faults that only a large maze shows, or only a repeated call."""

import pytest
from submissions import graded, having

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


WRONG_WHEN_LARGE = {
    "a cap just below the largest": bfs("if count > 1590: return None"),
    "a cap on the list": bfs("if len(todo) > 60: return None"),
    "keys that collide": bfs("if (cell[0] + 1, cell[1] - 32) in before: continue"),
    "a multiple of the sides": bfs("if count > 10 * (self.width + self.height): return None"),
    "bytes": bfs("bytearray([count // 2])"),
    "identity": bfs("if count + 1 - 1 is not count: return None"),
    "recursion": bfs(way_back="back = lambda c: back(before[c]) + [c] if c else []\n            return back(goal)"),
    "recursion without a name": bfs(way_back="return list(Node(goal, before))", top=NODE),
    "recursion in the library": bfs(
        "nest = [nest] if count > 1 else 0\n        cell == goal and deepcopy(nest)", top=COPY
    ),
}


@pytest.mark.parametrize("source", WRONG_WHEN_LARGE.values(), ids=WRONG_WHEN_LARGE)
def test_a_fault_that_only_the_largest_maze_shows_is_found(source):
    (result,) = graded(source, "bfs").exercises
    assert [check.name for check in result.checks if check.status != "passed"] == ["large"]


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
def test_a_fault_that_only_repeated_calls_show_is_found(source):
    (result,) = graded(source, "countEdges").exercises
    assert [check.name for check in result.checks if check.status != "passed"] == ["again"]


GROWING = """
def generateGrowing(self, start, newest):
    inside, todo = {start}, [start]
    while todo:
        cell = todo[-1] if random.random() < newest else random.choice(todo)
        for _ in range(TRIES):
            other = self.move(cell, direction := random.randrange(4))
            if self.onBoard(other) and other not in inside:
                self.setEdge(cell, direction)
                inside.add(other)
                todo.append(other)
                break
        else:
            todo.remove(cell)
"""


@pytest.mark.parametrize("tries", ["20", "40"])
def test_a_generator_that_gives_up_fails_alike_under_every_seed(tries):
    results = [graded(having(GROWING.replace("TRIES", tries)), "generateGrowing", seed=seed) for seed in (0, 1)]
    assert 0.8 * 12 < results[0].points == results[1].points < 12


@pytest.mark.parametrize("loops", ["for x in xs for y in ys", "for y in ys for x in xs"])
def test_a_recursive_union_find_is_too_deep_in_either_order(loops):
    source = f"""
    def isConnected(self):
        xs, ys = range(self.width), range(self.height)
        parent = {{(x, y): (x, y) {loops}}}
        find = lambda cell: cell if parent[cell] == cell else find(parent[cell])
        for cell, direction in ((cell, direction) for cell in parent for direction in (0, 1)):
            if self.edge(cell, direction):
                parent[find(cell)] = find(self.move(cell, direction))
        return len(set(map(find, parent))) == 1
    """
    (result,) = graded(having(source), "isConnected").exercises
    assert [check.name for check in result.checks if check.status != "passed"] == ["large"]


def test_a_print_that_uses_up_an_iterator_does_so_though_the_screen_is_full():
    body = ["print('-' * 3000)", "pairs = (pair for column in self.canGo for pair in column)"]
    source = counting([*body, "for _ in 'a': print(list(pairs))", "return sum(map(sum, pairs))"])
    assert graded(source, "countEdges").exercises[0].status == "failed"
