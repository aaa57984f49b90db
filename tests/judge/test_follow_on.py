"""An error counts once, however many exercises fail through it."""

import re

import pytest
from submissions import COURSE, RIGHT, graded, having, starting

from grader.judge.follow_on.credit import lifted

OPEN = "[self.move(c, d) for d in range(4) if self.edge(c, d)]"
BFS = """
def bfs(self, start, goal):
    todo, before = [start], {start: None}
    for cell in todo:
        for other in self.around(cell):
            if other not in before:
                before[other] = cell
                todo.append(other)
    if goal not in before:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1]
def around(self, cell):
    return self.neighbours(cell)
"""
CHAINED = having(BFS)
ON_SEARCH = having("def bfs(self, start, goal):\n    return self.search(start, goal, lambda todo: 0)")


def neighbours(body, source=CHAINED):
    return having(f"def neighbours(self, c):\n    {body}", source)


def without(method, source=CHAINED):
    return source.replace(f"def {method}(", "def gone(")


def one(source, name="bfs", only="", **options):
    return next(e for e in graded(source, only or name, **options).exercises if e.name == name)


BAD_TOOLS = {
    "typo": (neighbours(f"return {OPEN}".replace("move", "mvoe")), "neighbours"),
    "never up": (neighbours(f"return {OPEN}".replace("4", "3")), "neighbours"),
    "constant": (neighbours("return []"), "neighbours"),
    "no colon": (re.sub(r"def neighbours.*", "def neighbours(self, c)", CHAINED), "neighbours"),
    "no self": (having(f"def neighbours(c):\n    return {OPEN}", CHAINED), "neighbours"),
    "lists": (neighbours(f"return [list(cell) for cell in {OPEN}]"), "neighbours"),
    "not started": (neighbours("raise NotImplementedError"), "neighbours"),
    "missing": (without("neighbours"), "neighbours"),
    "edge broken": (starting("edge", "if d == 2: return False", CHAINED), "edge"),
    "edge missing": (without("edge"), "edge"),
    "move gives lists": (starting("move", "return [c[0] + self.VECS[d][0], c[1] + self.VECS[d][1]]", CHAINED), "move"),
    "constructor broken": (starting("__init__", "width, height = height, width", CHAINED), "__init__"),
}


@pytest.mark.parametrize("kind", BAD_TOOLS)
@pytest.mark.long(but=3)
def test_a_bad_tool_costs_its_callers_nothing_and_is_named_at_home(kind):
    source, cause = BAD_TOOLS[kind]
    marked, at_home = one(source, follow_on=True), one(source)
    assert (marked.status, marked.points) == ("failed", marked.max_points)
    assert marked.follows_from == at_home.follows_from == (cause,)
    assert at_home.points < at_home.max_points and at_home.mend is None


def test_a_tool_that_passes_but_does_not_suit_its_caller():
    source = neighbours(f"return set({OPEN})").replace("self.around(cell):", "self.around(cell)[::-1]:")
    marked = one(source, follow_on=True)
    assert (marked.points, marked.follows_from) == (marked.max_points, ("neighbours",))


def test_a_caller_with_a_slip_of_its_own_loses_only_what_that_costs():
    slipped = having(BFS.replace("[::-1]", ""))
    alone, both = one(slipped, follow_on=True), one(neighbours("return []", slipped), follow_on=True)
    assert 0 < alone.points == both.points < both.max_points
    assert (both.follows_from, both.judged_with, both.reason) == ((), ("neighbours",), alone.reason)
    assert (both.first_problem.name, both.first_problem.feedback.finding.key) == ("form", "follow_on.still_wrong")


@pytest.mark.parametrize("follow_on", [False, True])
def test_a_slip_of_its_own_is_shown_on_a_case_that_the_tool_gets_right(follow_on):
    never_up = neighbours(f"return {OPEN}".replace("4", "3"), having(BFS.replace("[::-1]", "")))
    bfs = one(never_up, follow_on=follow_on)
    feedback = bfs.first_problem.feedback
    assert (bfs.follows_from, feedback.finding.key) == ((), "path.reversed")
    assert feedback.finding.values["yours"] == feedback.case[-1].expected.best[::-1]


def test_nothing_that_a_stand_in_gave_is_quoted():
    source = having(
        "def isPath(self, path):\n    print(self.neighbours((0, 0)))\n    return repr(self.neighbours((0, 0)))"
    )
    told = repr(one(neighbours("return 7", source), "isPath", follow_on=True).first_problem.feedback)
    assert "yours': \"'7'" in told and "'[" not in told


def test_at_home_a_cause_that_could_not_be_tried_out_is_not_blamed():
    bfs = one(having("def search(self, start, goal, pick):\n    return [start, goal]", ON_SEARCH))
    assert (bfs.follows_from, bfs.first_problem.feedback.diagnosis.key) == ((), "follow_on.unsure")


def test_at_home_a_fault_of_its_own_is_not_put_down_to_another():
    search = starting("search", "if start == goal: return None", ON_SEARCH)
    assert one(search).follows_from == ("search",)
    assert one(search.replace("lambda todo: 0)", "lambda todo: 0)[1:]")).follows_from == ()


def test_lists_from_a_tool_get_a_note():
    result = graded(BAD_TOOLS["lists"][0], "neighbours")
    assert result.points == result.max_points
    assert [(note.message.key, note.message.values["name"]) for note in result.notes] == [
        ("follow_on.lists", "neighbours")
    ]


def test_handing_on_keeps_all_points_from_half_and_else_the_same_share():
    slip = one(starting("search", "start, goal = goal, start", ON_SEARCH), follow_on=True)
    assert (slip.points, slip.follows_from) == (slip.max_points, ("search",))
    for code in ("return [start, goal]", "raise NotImplementedError"):
        nothing = one(having(f"def search(self, start, goal, pick):\n    {code}", ON_SEARCH), follow_on=True)
        assert (nothing.points, nothing.reason.key) == (0, "follow_on.same_share")


@pytest.mark.long
def test_an_earlier_unit_is_a_tool_only_outside_the_assignment():
    kruskal = """
    def generateKruskal(self):
        walls = [((x, y), d) for x in range(self.width) for y in range(self.height) for d in (0, 1)]
        random.shuffle(walls)
        for c, d in walls:
            if self.onBoard(self.move(c, d)) and not self.bfs(c, self.move(c, d)):
                self.setEdge(c, d)
    """
    source = without("bfs", having(kruskal))
    outside = one(source, "generateKruskal", follow_on=True)
    inside = one(source, "generateKruskal", "bfs,generateKruskal", follow_on=True)
    assert inside.points < outside.points == outside.max_points


def test_a_later_exercise_is_not_replaced():
    source = having("def bfs(self, start, goal):\n    return self.dijkstra(start, goal, lambda a, b: 1)")
    bfs = one(starting("dijkstra", "if start == goal: return None", source), follow_on=True)
    assert bfs.points < bfs.max_points


def test_tools_that_only_call_each_other_earn_nothing_for_the_first():
    source = neighbours("return [self.move(c, d) for d in range(4) if self.isPath([c, self.move(c, d)])]", RIGHT)
    assert one(source, "neighbours", follow_on=True).follows_from == ()


def test_the_students_own_parameters_and_defaults_hold():
    methods = """
    def search(self, a, b, pick=lambda todo: 0, verbose=False):
        return None if a == b else self.reference(a, b, pick)
    def bfs(self, start, goal):
        return self.search(start, b=goal, verbose=True)
    """
    bfs = one(having(methods, RIGHT.replace("def search(", "def reference(")), follow_on=True)
    assert (bfs.points, bfs.follows_from) == (bfs.max_points, ("search",))


def test_only_that_method_and_what_it_uses_enter_the_sandbox():
    source = lifted(COURSE, ("neighbours",))
    assert [exercise.name for exercise in COURSE.exercises if f"def {exercise.name}(" in source] == ["neighbours"]
