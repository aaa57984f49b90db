"""`Forbidden:` is broken if the answer depends on it. Required recursion has to do the work."""

import textwrap
from functools import cache
from pathlib import Path

import pytest

from grader.core.options import Options
from grader.core.program import Program
from grader.host.local_judge import LocalJudge

BASICS = Path(__file__).parents[2] / "examples" / "basics"
OWN = "rest = xs[:]; out = [rest.pop(rest.index(max(rest))) for _ in range(k)]"


@cache
def judge(name):
    return LocalJudge(Options(BASICS, (name,)))


def finding(name, source):
    (result,) = judge(name).grade(Program("basics.py", source), jobs=1).exercises
    found = result.first_problem and result.first_problem.feedback.finding
    assert not found or result.first_problem.name != "allowed" or result.points == 0
    return found


def top_k(body, top=""):
    return f"{top}\ndef top_k(xs, k):\n" + textwrap.indent(body, "    ")


@pytest.mark.parametrize(
    "source",
    [
        top_k(f"{OWN}; print('expected', sorted(xs)); return out"),
        top_k(f"{OWN}\ncheck = sorted(xs)[::-1]\nif out != check[:k]: print(f'oh {{check}}')\nreturn out"),
        top_k(f"{OWN}\nys = xs[:]\nys.sort(reverse=True)\nassert out == ys[:k]\nreturn out"),
        top_k(f"{OWN}\nassert out == right(xs, k)\nreturn out", "def right(xs, k): return sorted(xs)[::-1][:k]"),
        top_k(f"{OWN}\nif k < 0: return sorted(xs)\nreturn out", "import heapq\nprint(heapq.nlargest(1, [1]))\n1 / 0"),
        top_k("return [x for x, _ in Counter({(x, i): x for i, x in enumerate(xs)}).most_common(k) for x in x[:1]]")
        + "\nfrom collections import Counter",
    ],
)
def test_a_use_that_the_answer_does_not_depend_on_breaks_nothing(source):
    assert finding("top_k", source) is None


@pytest.mark.parametrize(
    ("source", "name", "line"),
    [
        (top_k("assert k >= 0; return sorted(xs, reverse=True)[:k]"), "sorted", 3),
        (top_k("assert (ys := sorted(xs)) or not xs\nreturn ys[::-1][:k]"), "sorted", 3),
        (top_k("print(sorted(xs))\nprint(xs.sort())\nprint(sorted(xs))\nreturn xs[::-1][:k]"), "sort", 4),
        (top_k("by('sort')(xs)\nreturn xs[::-1][:k]", "from operator import methodcaller as by"), "sort", 3),
        (top_k("return eval('sor' + 'ted(xs)')[::-1][:k]"), "sorted", 3),
        (top_k("return WAYS[0](xs)[::-1][:k]", "WAYS = [vars(__import__('builtins'))['sorted']]"), "sorted", 1),
        (top_k("try: return sorted(xs)[::-1][:k]\nexcept BaseException: return []"), "sorted", 3),
        (top_k("while xs != sorted(xs): xs.sort()\nreturn xs[::-1][:k]"), "sorted", 3),
        (top_k("while any(a > b for a, b in zip(xs, xs[1:])): xs.sort()\nreturn xs[::-1][:k]"), "sort", 3),
        (top_k(f"if len(xs) > 5: return sorted(xs)[::-1][:k]\n{OWN}\nreturn out"), "sorted", 3),
    ],
)
def test_one_that_it_depends_on_is_found_by_any_route(source, name, line):
    found = finding("top_k", source)
    assert (found.key, found.values["name"], found.values["line"]) == ("compare.forbidden", name, line)


LOOP = "sum(map(int, str(n)))"
PLAIN = "def digit_sum(n): return n and n % 10 + digit_sum(n // 10)\n"


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("def digit_sum(n, done=0): return digit_sum(n // 10, done + n % 10) if n else done", None),
        (
            "def digit_sum(n): return sum(of(n))\ndef of(n):\n  if n:\n    yield n % 10\n    yield from of(n // 10)",
            None,
        ),
        ("def digit_sum(n): return n and n % 10 + rest(n)\nrest = lambda n: digit_sum(n // 10)", None),
        (
            "def digit_sum(n): go(n, s := []); return sum(s)\ndef go(n, s):\n  if n: s += [n % 10]; go(n // 10, s)",
            None,
        ),
        (
            "def digit_sum(n): return sum(map(digit_sum, divmod(n, 10 ** (len(str(n)) // 2)))) if n > 9 else n",
            None,
        ),
        (PLAIN.replace("n % 10", "n % 9"), "compare.value"),
        ("def digit_sum(n):\n  if n < 10: return n\n  n % 10 + digit_sum(n // 10)", "compare.value"),
        (f"{PLAIN}print(digit_sum(123))\ndef digit_sum(n): return {LOOP}", "compare.idle_recursion"),
        (f"def nop(n): n and nop(n // 10)\ndef digit_sum(n): return nop(n) or {LOOP}", "compare.idle_recursion"),
        (
            f"def zero(n): return n and zero(n // 10)\ndef digit_sum(n): return zero(n) + {LOOP}",
            "compare.idle_recursion",
        ),
        (f"def digit_sum(n, again=True): return digit_sum(n, False) if again else {LOOP}", "compare.idle_recursion"),
        (PLAIN.replace("digit_sum", "other") + f"def digit_sum(n): other(n); return {LOOP}", "compare.idle_recursion"),
    ],
)
def test_the_recursion_has_to_do_the_work(source, key):
    assert getattr(finding("digit_sum", source), "key", None) == key
