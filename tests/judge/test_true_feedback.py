"""What is said of the catalogue's mistakes, singly and in pairs, is tried out. LABY_LONG=N tries N times as many."""

from functools import cache

import pytest
from grader.reference.teaching.replays import _Crash, _end
from known_solutions import known, some, together
from submissions import COURSE, graded, judge

from grader.mazes.checking.promises import PROMISES

CALLS = {"neighbours": ("isPath", "isConnected", "bfs", "search", "dijkstra"), "hasCycle": ("isTree",)}
CALLS |= {"isConnected": ("isTree",), "countEdges": ("hasCycle",), "search": ("dfs", "bfs")}
QUOTING = ("graphs.neighbours.", "graphs.count.", "graphs.no_truth", "path.")


def mistakes(*names):
    paths = (path for path in known(*names) if path.name.startswith(("wrong", "empty")))
    return [path for path in paths if "# No replay" not in path.read_text("utf-8")]


SINGLES = some([(path.parent.name, (path,)) for path in mistakes()], 4)
# In each pair, the caller has a mistake of its own or none.
PAIRS = [
    pair
    for own in (False, True)
    for pair in some(
        [
            (caller, (tool, *mine))
            for name, callers in CALLS.items()
            for tool in mistakes(name)
            for caller in callers
            for mine in (
                [[path] for path in mistakes(caller) if f"self.{name}(" in path.read_text("utf-8")] if own else [[]]
            )
        ],
        2,
    )
]


def named(value):
    return value if isinstance(value, str) else "+".join(f"{path.parent.name}/{path.stem}" for path in value)


@cache
def result(name, paths, follow_on=False):
    return graded(together(*paths), f"exercise:{name}", follow_on=follow_on).exercises[0]


def assert_quotes_are_true(exercise, source):
    rules = COURSE[exercise.name].checks
    for check, rule in zip(exercise.checks, rules, strict=True):
        feedback = check.feedback
        if not feedback or not feedback.replay or rule.is_sample:
            continue
        finding, call = feedback.finding.values.get("first", feedback.finding), feedback.case[-1]
        end = _end(source, feedback.replay, exercise.name, feedback.case)
        if finding.key in ("run.endless", "run.slow", "run.memory"):
            assert getattr(end, "error", "") == "_Endless" or call.size > 100
        elif finding.key == "run.crash":
            assert isinstance(end, _Crash) and end.line in [place.line for place in feedback.frames] + [end.line] * (
                end.error == finding.values["error"]
            )
        elif not finding.key.startswith("run."):
            again = (other.rule(call, end) for other in rules if not other.is_sample)
            assert (finding.key, finding.values) in [(one.key, one.values) for one in again if one]
            if finding.key.startswith(QUOTING) and finding.key not in ("path.detour", "path.dearer"):
                assert finding.values.get("yours", end.value) in (end.value, repr(end.value))
        assert check.name not in PROMISES or PROMISES[check.name](call)


@pytest.mark.parametrize(("name", "paths"), SINGLES, ids=named)
def test_a_quoted_call_gives_the_quoted_value_in_plain_python(name, paths):
    assert_quotes_are_true(result(name, paths), together(*paths))


@pytest.mark.parametrize("follow_on", [False, True], ids=["home", "class"])
@pytest.mark.parametrize(("name", "paths"), PAIRS, ids=named)
@pytest.mark.long(but=2)
def test_blame_is_borne_out_by_mending(name, paths, follow_on):
    exercise = result(name, paths, follow_on)
    assert_quotes_are_true(exercise, together(*paths))
    mended = result(name, paths[1:])
    failed = {check.name for check in mended.checks if check.status == "failed"}
    if exercise.follows_from:
        assert exercise.follows_from == (paths[0].parent.name,)
        assert (
            not failed if follow_on else exercise.first_problem.name not in failed or ends_elsewhere(exercise, mended)
        )
    elif exercise.judged_with or (follow_on and exercise.status == "failed"):
        assert exercise.first_problem.name in failed


def ends_elsewhere(exercise, mended):
    """It stopped in the other method, and now gets past that."""
    before, after = exercise.first_problem.feedback, mended.first_problem.feedback
    return before.frames and before.met_at.function not in [place.function for place in after.frames]


def test_each_title_is_true_of_all_its_cases():
    for exercise in COURSE.exercises:
        cases = judge().cases[exercise]
        for check in (check for check in exercise.checks if check.name in PROMISES):
            every = [case for part in (cases.public, cases.secret) for family in check.cases for case in part[family]]
            assert all(PROMISES[check.name](case[-1]) for case in every), (exercise.name, check.name)
