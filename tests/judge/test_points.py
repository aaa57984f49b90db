"""Partial credit, and no unearned points, through the sandbox."""

import random
import textwrap

import pytest
from submissions import COURSE, RIGHT, WORDS, graded, having, judge, starting

from grader.core.options import Options
from grader.core.program import Program
from grader.course import Call, Cases, Exercise, Finding
from grader.judge.asking.case_set import CaseSet
from grader.judge.verdict import verdict
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session

SEARCH = """
def {name}(self, start, goal):
    before, todo = {{start: None}}, [start]
    while todo:
        cell = todo.pop({index})
        if {found}:
            path = [goal]
            while path[-1] != start:
                path.append(before[path[-1]])
            {give}
        for other in self.neighbours(cell):
            if other not in before:
                before[other] = cell
                todo.append(other)
    return {nothing}
"""
AS_STATED = {"name": "bfs", "index": 0, "found": "cell == goal", "give": "return path[::-1]", "nothing": None}
PADDING = """
seen, todo = set(), [(0, 0)]
while todo:
    for other in self.neighbours(todo.pop()):
        if other not in seen:
            seen.add(other)
            todo.append(other)
"""
WALLS = "bytes(right + 2 * down for column in self.canGo for right, down in column)"


def searching(**slips):
    return having(SEARCH.format(**AS_STATED | slips))


def with_body(name, body):
    head = f"def {name}({', '.join(['self', *COURSE[name].params])}):\n"
    return having(head + textwrap.indent(body, "    "))


def marked(source, name, **options):
    (result,) = graded(source, name, **options).exercises
    failed = [check.name for check in result.checks if check.status == "failed"]
    return result.points, result.reason.key.removeprefix("points."), failed


@pytest.mark.parametrize(
    "slips",
    [
        {"give": "return path"},
        {"give": "return path[-2::-1]"},
        {"give": "return print('Path:', path[::-1])"},
        {"nothing": "[]"},
        {"give": "return path", "nothing": "False"},
    ],
    ids=str,
)
def test_a_fault_of_form_costs_once(slips):
    assert marked(searching(**slips), "bfs") == (7, "form", ["form"])


def test_after_a_fault_of_form_the_rest_is_judged():
    assert marked(searching(give="return path", index=-1), "bfs") == (3.5, "other_algorithm", ["form", "breadthFirst"])


def test_a_corner_costs_its_check_and_withholds_no_other():
    (result,) = graded(searching(found="cell == goal != start"), "bfs").exercises
    assert [check.name for check in result.checks if check.status != "passed"] == ["sameCell"]
    assert result.points == result.max_points - 1


def test_one_slip_is_held_against_one_check():
    assert marked(searching(nothing="[goal]"), "bfs") == (7, "detail", ["noPath"])


def test_swapped_sides_are_one_slip():
    slip = "return sum(self.edge((x, y), d) for x in range(self.width) for y in range(self.width) for d in (0, 1))"
    assert marked(starting("countEdges", slip), "countEdges")[:2] == (4.25, "detail")


def test_one_edit_from_right_is_honest_work_though_every_call_crashes():
    source = searching(found="cell == gaol")
    (result,) = graded(source, "bfs").exercises
    assert (result.points, result.mend.after.strip()) == (5.5, "if cell == goal:")
    assert "55%" in WORDS.say(result.reason)
    assert marked(source, "bfs", checks_only=True)[:2] == (0, "checks")


def test_a_slip_that_cannot_change_the_points_is_looked_for_only_when_asked():
    source = searching(give="return path")
    assert graded(source, "bfs").exercises[0].mend is None
    assert graded(source, "bfs", find_lines=True).exercises[0].mend.place.code == "return path"


def test_a_raise_left_below_finished_code_is_a_slip():
    body = "def markPath(self, path):\n    self.clearMarks()\n{}    raise NotImplementedError"
    finished = having(body.format("    for x, y in path:\n        self.mark[x][y] = '*'\n"))
    assert marked(finished, "markPath")[:2] == (3.25, "mended")
    assert graded(having(body.format("")), "markPath").exercises[0].status == "not-started"


def test_another_algorithm_is_capped_though_one_edit_mends_it():
    assert marked(searching(name="dfs"), "dfs", find_lines=True) == (3.75, "other_algorithm", ["depthFirst"])


@pytest.mark.parametrize(
    ("name", "dodge", "points", "reason"),
    [
        ("dfs", "return self.bfs(start, goal)", 1, "other_job"),
        ("dijkstra", "return self.search(start, goal, lambda todo: 0)", 1, "other_job"),
        ("isConnected", "return self.countEdges() >= self.width * self.height - 1", 1.25, "fragment"),
        ("isConnected", "return True", 0, "constant"),
        ("bfs", "return [start, goal]", 0, "guess"),
    ],
)
@pytest.mark.long(but=2)
def test_dodging_earns_little_and_padding_adds_nothing(name, dodge, points, reason):
    assert marked(with_body(name, dodge), name)[:2] == (points, reason)
    assert marked(with_body(name, PADDING + dodge), name)[0] == points


def with_table(name, key, answer, otherwise, skip=""):
    """The program looks up every public case, and runs `otherwise` for the others."""
    public = judge(name).cases[COURSE[name]].public
    families = {family for check in COURSE[name].checks if check.name != skip for family in check.cases}
    calls = [call for family in families for case in public[family] for call in case]
    table = {(call.maze.width, call.maze.openings, *call.args): answer(call) for call in calls}
    code = f"key = (self.width, {WALLS}, {key})\nif key in TABLE:\n    return TABLE[key]\n{otherwise}"
    return f"TABLE = {table}\n" + starting(name, code)


@pytest.mark.parametrize(
    ("name", "key", "answer", "otherwise", "skip"),
    [
        ("countEdges", "", lambda call: call.expected, "return 0", ""),
        ("isTree", "", lambda call: call.expected, "return self.width > 20", "large"),
        ("bfs", "start, goal", lambda call: call.expected.best, "return self.dfs(start, goal)", "large"),
        ("bfs", "start, goal", lambda call: call.expected.best, "return self.search(start, goal, lambda a: -1)", ""),
    ],
    ids=["before a constant", "before a guess", "before another exercise", "before another algorithm"],
)
def test_a_table_earns_nothing_and_the_teacher_is_told(name, key, answer, otherwise, skip):
    fails_on_purpose = "if self.width * self.height > 100:\n    return None\n" * bool(skip)
    result = graded(with_table(name, key, answer, fails_on_purpose + otherwise, skip), name, seed=7)
    assert result.points == 0
    assert name in WORDS.say(result.suspicions[0].message)


def test_a_slip_that_spares_the_public_cases_of_one_check_is_no_table():
    slip = "return sum(any(pair) for column in self.canGo for pair in column)"
    assert marked(starting("countEdges", slip), "countEdges", seed=7)[0] >= 2.5


@pytest.mark.parametrize("fault", ["1 < self.width < self.height", "{self.width, self.height} == {3, 4}"])
def test_a_fault_on_boards_that_secret_cases_often_have_is_no_table(fault):
    result = graded(starting("generateKruskal", f"if {fault}:\n    return"), "generateKruskal", seed=7)
    assert result.points >= 6 and not result.suspicions


def test_honest_code_beside_a_lot_of_data_is_no_table():
    source = f"NAMES = {list(range(100, 400))}\n" + RIGHT
    result = graded(starting("generateKruskal", "self.name = NAMES[0]", source), "generateKruskal", seed=7)
    assert (result.points, result.suspicions) == (12, ())


@pytest.mark.parametrize(
    ("body", "points", "reason"),
    [
        ("print(max(numbers) - min(numbers))", 7, "form"),
        ("return max(numbers) - min(number)", 6.5, "mended"),
        ("return sum(a * b - 99 for a in numbers for b in numbers) + len(numbers)", 0.5, "unseen"),
        ("return missing(numbers, 1, 2)", 0, "guess"),
        ("return 7", 0, "constant"),
    ],
)
def test_a_plain_function_with_one_check_gets_partial_credit(body, points, reason):
    exercise, family, rng = Exercise("spread", ("numbers",), method=False), Cases(), random.Random(0)
    exercise.check(family, points=10, name="value")(
        lambda call, answer: None if answer.value == call.expected else Finding("wrong")
    )
    lists = [rng.choices(range(10), k=4) for _ in range(40)]
    cases = CaseSet({family: [(Call((some,), expected=max(some) - min(some)),) for some in lists]}, {family: []})
    runner = Runner(Program("laby.py", f"def spread(numbers):\n    {body}\n"), judge().sandbox)
    result, _ = verdict(exercise, {exercise: cases}, Session(runner), {"spread": exercise}, Options())
    assert (result.points, result.reason.key) == (points, f"points.{reason}")


@pytest.mark.parametrize(
    ("name", "method", "line"),
    [
        (
            "isConnected",
            """
            def isConnected(self):
                seen = [(0, 0)]
                for cell in seen:
                    for other in self.neighbours(cell):
                        if other not in seen:
                            seen.append(other)
                return len(seen) == self.width * self.height
            """,
            "if other not in seen:",
        ),
        (
            "generateKruskal",
            """
            def generateKruskal(self):
                label = {(x, y): x * self.height + y for x in range(self.width) for y in range(self.height)}
                walls = [(cell, d) for cell in label for d in (0, 1) if self.onBoard(self.move(cell, d))]
                random.shuffle(walls)
                for cell, d in walls:
                    old, new = label[cell], label[self.move(cell, d)]
                    if old != new:
                        self.setEdge(cell, d)
                        for other in label:
                            if label[other] == old:
                                label[other] = new
            """,
            "for other in label:",
        ),
    ],
)
def test_growth_is_told_apart_with_its_line(name, method, line):
    (quick,), (slow,) = (graded(source, name).exercises for source in (RIGHT, having(method)))
    assert (quick.growth.key, quick.growth_place) == ("points.growth.linear", None)
    assert (slow.growth.key, slow.growth_place.code) == ("points.growth.square", line)


@pytest.mark.parametrize("axis", [0, 1])
def test_steps_in_one_direction_must_not_count_a_little_less(axis):
    uneven = f"return self.dijkstra(start, goal, lambda a, b: 1 if a[{axis}] == b[{axis}] else 0.9)"
    assert marked(having(f"def bfs(self, start, goal):\n    {uneven}"), "bfs")[2] == ["shortest"]
