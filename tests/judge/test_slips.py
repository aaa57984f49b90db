"""The search for the one small edit that makes an exercise pass."""

import ast
import builtins
import contextlib
import io
import itertools
import textwrap
from functools import cache
from pathlib import Path

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from submissions import COURSE, RIGHT, having, judge

from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.sandbox.guest.slips.edits import edits_of
from grader.sandbox.guest.slips.listing import Listing, patched
from grader.sandbox.guest.slips.scope import Scope, Words
from grader.sandbox.guest.slips.switch import switched

BASICS = Path(__file__).parents[2] / "examples" / "basics"
BFS = """
def bfs(self, start, goal):
    todo, before = [start], {start: None}
    while todo:
        zelle = todo.pop(0)
        if zelle == goal:
            return self.rückweg(before, goal)
        for other in self.neighbours(zelle):
            if other not in before:
                before[other] = zelle
                todo.append(other)
    return None
def rückweg(self, before, cell):
    path = []
    while cell is not None:
        path.append(cell)
        cell = before[cell]
    return path[::-1]
"""


def result_of(source, name, by=None):
    by = by or judge(f"exercise:{name}", find_lines=True)
    return by.grade(Program(by.course.file, source), jobs=1).exercises[0]


@cache
def basics(name):
    return LocalJudge(Options(BASICS, (name,), find_lines=True))


@pytest.mark.parametrize(
    ("right", "slip", "line"),
    [
        ("path[::-1]", "path", "return path"),
        ("todo.pop(0)", "todo[0]", "zelle = todo[0]"),
        ("self.neighbours", "self.neighbors", "for other in self.neighbors(zelle):"),
        ("self.rückweg(before, goal)", "self.rückweg(goal, before)", "return self.rückweg(goal, before)"),
        ("rückweg(self, before", "rückweg(before", "def rückweg(before, cell):"),
        ("    return None", "        return None", "return None"),
        ("        cell = before[cell]", "    cell = before[cell]", "cell = before[cell]"),
        ("                todo.append(other)\n", "", "before[other] = zelle"),
        ("while todo:", "while todo", "while todo"),
        ("path.append(cell)", "path.append(cell", "path.append(cell"),
        ("zelle == goal", "zelle = goal", "if zelle = goal:"),
    ],
)
@pytest.mark.long(but=5)
def test_the_line_of_a_slip_is_found_and_the_work_counts(right, slip, line):
    result = result_of(RIGHT + _class(BFS, right, slip), "bfs")
    assert result.mend.place.code == line
    assert result.mend.before != result.mend.after
    assert result.points >= result.max_points / 2


def _class(methods, right, slip):
    assert right in methods
    return "\nclass Laby(Laby):" + textwrap.indent(methods.replace(right, slip), "    ")


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("bfs", "return self.dfs(start, goal)"),
        ("dfs", "return self.bfs(start, goal)"),
        ("bfs", "return [start, goal] if goal in self.neighbours(start) else None"),
        ("isTree", "return self.isConnected()"),
        ("hasCycle", "return self.countEdges() >= self.width * self.height"),
        ("aStar", "return self.dijkstra(start, goal, cost)"),
    ],
)
def test_an_attempt_that_dodges_the_work_is_not_mended(name, body):
    result = result_of(having(f"def {name}({', '.join(['self', *COURSE[name].params])}):\n    {body}"), name)
    assert (result.status, result.mend) == ("failed", None)


def test_a_slip_in_an_inner_function_is_found():
    method = """
    def isConnected(self):
        seen, todo = {(0, 0)}, [(0, 0)]
        def visit(cell):
            for other in self.neighbours(cell):
                if other not in seen:
                    seen.add(cell)
                    todo.append(other)
        while todo:
            visit(todo.pop())
        return len(seen) == self.width * self.height
    """
    assert result_of(having(method), "isConnected").mend.place.code == "seen.add(cell)"


def test_two_slips_are_not_one():
    assert result_of(having(BFS.replace("[::-1]", "").replace("pop(0)", "pop()")), "bfs").mend is None


@pytest.mark.parametrize(
    ("name", "right", "slip"),
    [
        ("digit_sum", "n // 10", "n / 10"),
        ("Account", "amount > self._balance", "amount >= self._balance"),
        ("Account", "self._balance = opening", "_balance = opening"),
        ("till", "int(line)", "line"),
        ("till", "{len(prices)}", "{len(prices) - 1}"),
        ("till", '"Price: "):', '"Price: ")'),
    ],
)
@pytest.mark.long(but=3)
def test_a_teachers_functions_classes_and_programs_are_mended(name, right, slip):
    source = (BASICS / "solutions" / f"{name.lower()}.py").read_text("utf-8")
    assert slip in result_of(source.replace(right, slip), name, basics(name)).mend.place.code


def test_the_search_does_not_depend_on_the_seed():
    source = having(BFS.replace("before[other] = zelle", "before[zelle] = other"))
    mends = [result_of(source, "bfs", judge("bfs", seed=seed)).mend for seed in (0, 7)]
    assert mends[0] == mends[1] is not None


EXPRESSIONS = st.recursive(
    st.sampled_from(["a", "b", "ü", "0", "1", "'é'", "None", "items", "self.size"]),
    lambda parts: st.builds(
        str.format,
        st.sampled_from(
            [
                *("({} + {})", "({} < {})", "({} and not {})", "min({}, {})", "({}, {})", "[{}, {}]", "items[{}:{}]"),
                *(
                    "items[{}][{}]",
                    "{{{}: {}}}",
                    "[{} for b in {}]",
                    "({} if a else {})",
                    "max(*[{}], key=lambda a: {})",
                ),
            ]
        ),
        parts,
        parts,
    ),
    max_leaves=3,
)
SIMPLE = ["a = {}", "b += {}", "items.append({})", "return {}", "print({})", "a, ü = {}", "items[a] = {}"]
COMPOUND = [
    *("if {test}:\n{one}", "if {test}:\n{one}\nelse:\n{other}", "if a:\n{one}\nelif {test}:\n{other}"),
    *("while {test}:\n{one}\n    if b: break", "for a in {test}:\n{one}\nelse:\n{other}"),
    *("try:\n{one}\nexcept TypeError:\n{other}", "def inner(b):\n    nonlocal a, ü\n{one}\ninner({test})"),
]


def blocks(statements):
    return st.lists(statements, min_size=1, max_size=3).map(lambda lines: textwrap.indent("\n".join(lines), "    "))


BODIES = blocks(
    st.recursive(
        st.builds(str.format, st.sampled_from(SIMPLE), EXPRESSIONS),
        lambda inner: st.builds(
            str.format, st.sampled_from(COMPOUND), test=EXPRESSIONS, one=blocks(inner), other=blocks(inner)
        ),
        max_leaves=4,
    )
)


def behaviour(code, number):
    """What the function does with the switch set to this number, or None if it does not end."""
    ticks = itertools.repeat(None, 12)
    names = {"__builtins__": vars(builtins), "__slip__": number, "__tick__": ticks.__next__}
    exec(code, names)
    items = [[1, 2], [0]]
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            result = repr(names["f"](type("Box", (), {"size": 2}), 1, 0, "é", items))
        except Exception:
            result = "error"
    is_spent = next(ticks, "spent") == "spent"
    return (
        None
        if is_spent or " at 0x" in repr((result, items, printed.getvalue()))
        else (result, repr(items), printed.getvalue())
    )


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@settings(max_examples=25, phases=[Phase.generate])
@given(BODIES, st.integers(0, 8))
def test_every_edit_is_python_and_does_the_same_behind_the_switch(body, crash):
    source = f"def f(self, a, b, ü, items):\n{body}"
    listing = Listing(source.split("\n"), 1, source.count("\n") + 1)
    seen = {"a": "number", "b": "number", "ü": "str", "items": "list"}
    edits = dict(enumerate(edits_of(Scope(listing, Words(source, (), ""), seen), crash=crash), 1))
    together = compile("\n".join(switched(listing, edits)), "together", "exec")

    for number in list(edits)[crash :: len(edits) // 30 + 1]:
        lines = patched(listing.lines, edits[number].patches)
        assert ast.dump(ast.parse("\n".join(lines))) != ast.dump(listing.tree)
        alone = compile("\n".join(switched(Listing(lines, 1, len(lines)), {})), "alone", "exec")
        assert behaviour(together, number) == behaviour(alone, 0), lines
