"""More than a tenth needs something that was seen, and a near miss gets half or more."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st
from submissions import COURSE, graded, having

from grader.core.call import Answer, Call, Trial, Watch
from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge
from grader.judge.points.likeness import nearness
from grader.judge.points.scoring import in_quarters

NONSENSE = """
seen, todo = {start}, [({arguments})]
while todo:
    v = todo.pop()
    for d in range(self.width):
        if d not in seen:
            seen.append(d)
            todo.append(d)
return [v, ({arguments})] if seen else None
"""
SEARCH = """
def bfs(self, start, goal):
    before, todo = {start: None}, [start]
    while todo:
        cell = todo.pop(0)
        for other in self.neighbours(cell):
            if other not in before:
                before[other] = cell
                todo.append(other)
    path = [goal] if goal in before else []
    while path and path[-1] != start:
        path.append(before[path[-1]])
    return path[::-1] or None
"""
SOLUTIONS = '''
def ordered(a: list[int]) -> list[int]:
    """The numbers in rising order."""
    return sorted(a)


class Account:
    """An account."""

    def __init__(self, opening: int) -> None:
        self._sum = opening

    def deposit(self, amount: int) -> None:
        """Adds the amount."""
        self._sum += amount

    def balance(self) -> int:
        """What it holds."""
        return self._sum


def greet(name: str) -> None:
    """Prints a greeting.

    >>> greet("Robin")
    Hello, Robin!
    """
    print(f"Hello, {name}!")
'''
BUBBLE = """
def ordered(a):
    for i in range(len(a)):
        for j in range(len(a) - 1):
            if a[j] > a[j + 1]:
                a[j] = a[j + 1]
                a[j + 1] = a[j]
    return a
"""
ACCOUNT = """
class Account:
    def __init__(self, opening):
        self.sum = opening
    def deposit(self, amount):
        more = self.sum + amount
        self.sum = more
    def balance(self):
        return self.sum
"""


def marked(source, name):
    (result,) = graded(source, name).exercises
    return result.points / result.max_points, result.reason.key.removeprefix("points."), result.needs_review


@pytest.mark.parametrize(("name", "start"), [("isPath", "banana"), ("dfs", "[]"), ("hasCycle", "[]")])
def test_a_meaningless_loop_gets_little_and_goes_to_the_teacher(name, start):
    arguments = "".join(f"{param}, " for param in COURSE[name].params)
    body = textwrap.indent(NONSENSE.format(start=start, arguments=arguments), "    ")
    share, _, needs_review = marked(having(f"def {name}(self, {arguments}):{body}"), name)
    assert (share <= 0.1, needs_review) == (True, True)


def test_a_search_that_explores_and_builds_no_path_has_begun():
    source = SEARCH[: SEARCH.index("    path = ")] + "    return [len(before), goal]"
    assert marked(having(source), "bfs") == (0.45, "begun", False)


def test_the_way_back_taken_for_a_cycle_is_a_beginning():
    method = """
    def hasCycle(self):
        seen, todo = {(0, 0)}, [(0, 0)]
        while todo:
            for other in self.neighbours(todo.pop()):
                if other in seen:
                    return True
                seen.add(other)
                todo.append(other)
        return False
    """
    assert marked(having(method), "hasCycle")[1:] == ("begun", False)


def test_a_syntax_error_and_a_typo_are_a_few_edits():
    source = having(SEARCH.replace("todo.append", "todo.apend")).replace(
        "self.neighbours(cell):", "self.neighbours(cell)"
    )
    assert marked(source, "bfs") == (0.5, "edits", False)


@pytest.fixture(scope="module")
def share(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    (folder / "solutions").mkdir()
    (folder / "course.toml").write_text('file = "work.py"\n')
    (folder / "solutions" / "work.py").write_text(SOLUTIONS)
    judge = LocalJudge(Options(folder))

    def of(source):
        return max(one.points / one.max_points for one in judge.grade(Program("work.py", source), jobs=1).exercises)

    return of


@pytest.mark.parametrize(
    "source",
    [
        'def greet(name):\n    print("Hello,", name, "!")',
        'def greet(name):\n    print("Hello, {name}!")',
        BUBBLE,
        BUBBLE.replace("len(a) - 1", "len(a)"),
        ACCOUNT.replace("self.sum", "self.balance"),
        ACCOUNT.replace("        more", "\t\tmore").replace("        self.sum = more", "\t\tself.sum = more"),
        ACCOUNT.replace("self.sum", "total"),
    ],
    ids=["a space", "no f", "the swap", "and past the end", "a hidden method", "tabs", "no self"],
)
@pytest.mark.long(but=2)
def test_a_near_miss_gets_half_or_more(share, source):
    assert 0.5 <= share(source) < 1


def test_an_edit_that_would_sort_for_anybody_earns_nothing(share):
    assert share("def ordered(a):\n    b = list(a)\n    return b") == 0


def test_quotes_that_only_a_new_python_reads_change_no_points(share):
    nested, plain = (share(BUBBLE.replace("len(a)):", f'len(f"{{a or {q}x{q}}}")):', 1)) for q in "\"'")
    assert nested == plain >= 0.5


def near(answer_for):
    right = [(f"{first} {last}", f"Hello, {first} {last}! {first[0]}.{last[0]}.") for first, last in ("Ab", "Cd", "Ef")]
    right += [("Gil Hut", "Hello, Gil Hut! G.H."), ("Ida Jost", "Hello, Ida Jost! I.J.")]
    calls = [Call((name,), watch=Watch(output=True), reference=Answer(printed=text)) for name, text in right]
    return nearness([(call,) for call in calls], [Trial(call, Answer(printed=answer_for(call))) for call in calls])


def test_only_what_takes_work_makes_an_answer_near():
    assert near(lambda call: call.reference.printed.upper().replace("!", " !")) == 1
    assert near(lambda call: "Hello, Gil Hut! G.H.") == near(lambda call: f"Hello, {call.args[0]}!") == 0
    assert 0 < near(lambda call: call.reference.printed[:-2]) < 1


@given(st.integers(0, 10), st.integers(1, 100))
def test_a_tenth_is_never_rounded_up_past_a_tenth(percent, most):
    assert in_quarters(percent / 100, most) <= most / 10
