"""A program that is one off at a limit fails, also where only a sum or an object's state meets that limit."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.options import Options
from grader.core.program import Program
from grader.course.one_file.comparisons import Comparisons
from grader.host.local_judge import LocalJudge

PASSED = '''
def passed(scores: list[int]) -> bool:
    """At least 150 in all, and no score below 20."""
    assert all(0 <= score <= 100 for score in scores)
    return sum(scores) >= 150 and all(score >= 20 for score in scores)
'''
FINE = '''
def fine(speed: int, limit: int) -> None:
    """Print 250 for 21 to 45 over the limit, and else 0."""
    assert speed >= 0 and limit >= 30
    print(250 if 20 < speed - limit <= 45 else 0)
'''
CARD = '''
class Card:
    """Only running out shows how many rides it has."""
    def __init__(self, rides: int) -> None:
        assert rides >= 0
        self._rides = rides
    def top_up(self, rides: int) -> None:
        """Whoever buys 10 or more gets one more."""
        assert rides >= 1
        self._rides += rides + 1 if rides >= 10 else rides
    def ride(self) -> bool:
        if self._rides == 0:
            return False
        self._rides -= 1
        return True
'''
PHONE = '''
class Phone:
    """Calls take 3 percent a minute, and charging gives 2."""
    def __init__(self) -> None:
        self._charge = 100
    def call(self, minutes: int) -> bool:
        assert minutes > 0
        if 3 * minutes > self._charge:
            return False
        self._charge -= 3 * minutes
        return True
    def plug(self, minutes: int) -> None:
        assert minutes > 0
        self._charge = min(100, self._charge + 2 * minutes)
    def is_low(self) -> bool:
        return self._charge < 15
'''
CLOCK = """
class Clock:
    '''Night lasts until before 6:30.'''
    def __init__(self, hour: int, minute: int) -> None:
        assert 0 <= hour < 24 and 0 <= minute < 60
        self._minutes = 60 * hour + minute
    def tick(self) -> None:
        self._minutes = (self._minutes + 1) % 1440
    def is_night(self) -> bool:
        return self._minutes < 390
"""
TWEET = """
def tweet(text: str) -> str:
    '''Cut to 140 characters, with dots.'''
    return text if len(text) <= 140 else text[:137] + "..."
"""
BILL = '''"""Read lines with a count and a price. Print whether they make at least 250, and then the sum.

Typed: 3 40 | 2 70 | ""
"""
total = 0
while line := input():
    count, price = line.split()
    total += int(count) * int(price)
print(total >= 250, total)
'''
ESSAY = '''"""Read a text. Print whether it has fewer than 12 words.

Typed: one two three
"""
print(len(input().split()) < 12)
'''


@pytest.mark.long(but=1)
@pytest.mark.parametrize(
    ("solution", "slips"),
    [
        (FINE, [("<= 45", "< 45"), ("<= 45", "<= 46"), ("20 <", "20 <=")]),
        (CARD, [(">= 10", "> 10")]),
        (PHONE, [("minutes > self", "minutes >= self"), ("< 15", "<= 15"), ("< 15", "< 14")]),
        (CLOCK, [("+ 1)", "+ 0)"), ("< 390", "<= 390")]),
        (TWEET, [("<= 140", "< 140"), ("137", "140")]),
        (BILL, [(">= 250", "> 250")]),
        (ESSAY, [("< 12", "<= 12"), ("< 12", "< 11")]),
        (PASSED, [(">= 150", "> 150"), (">= 150", ">= 149")]),
    ],
    ids=["difference", "hidden count", "state", "step across", "length", "typed rows", "typed text", "sum"],
)
def test_one_off_at_a_limit_fails_whatever_the_seed(tmp_path, solution, slips):
    (tmp_path / "solutions").mkdir()
    (tmp_path / "solutions" / "one.py").write_text(solution, "utf-8")
    (tmp_path / "course.toml").write_text('file = "sheet.py"', "utf-8")
    judge = LocalJudge(Options(tmp_path))

    def examined(source):
        (exercise,) = judge.exercises
        return judge.grading(Program(judge.course.student_file(exercise), source)).examined(exercise)

    assert not examined(solution).failures
    for right, wrong in slips:
        examination = examined(solution.replace(right, wrong))
        assert examination.failures and not examination.missed_in_secret, wrong


@given(st.lists(st.sampled_from(["<", "<=", ">", ">=", "==", "!="]), min_size=1, max_size=2), st.integers(-3, 3))
def test_a_solution_that_is_one_off_differs_only_at_its_boundary(signs, limit):
    source = f"def f(n):\n    return {f'{limit - 5} {signs[1]} ' if signs[1:] else ''}n {signs[0]} {limit}"
    comparisons = Comparisons(source)

    def answers(text):
        exec(text, names := {})
        return {n: names["f"](n) for n in range(-12, 12)}

    for boundary in comparisons.boundaries:
        at = limit - 5 - boundary.gap if signs[1:] and not boundary.number else limit + boundary.gap
        different = {n for n, _ in answers(source).items() ^ answers(comparisons.off_by_one(boundary)).items()}
        assert different <= {at} if signs[1:] else different == {at}
