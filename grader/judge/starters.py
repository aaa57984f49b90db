"""What the code that a student was handed already does earns nothing."""

from collections.abc import Callable
from dataclasses import replace
from weakref import WeakKeyDictionary

from grader.core.message import Message
from grader.core.options import Options
from grader.core.result import ExerciseResult
from grader.core.source import Index, index_of
from grader.course.exercise import Exercise

_earned: WeakKeyDictionary[Exercise, dict[Options, float]] = WeakKeyDictionary()


def is_unchanged(source: str, starter: str, name: str) -> bool:
    """This definition and all that it calls, or else the whole file. Empty lines and comments do not count."""
    return _code(index_of(source), name) == _code(index_of(starter), name)


def beyond_starter(
    result: ExerciseResult, exercise: Exercise, options: Options, of_starter: Callable[[], float]
) -> ExerciseResult:
    """A failed exercise gets the share of the way from its starter's points to all that it has come."""
    known = _earned.setdefault(exercise, {})
    if options not in known:
        known[options] = of_starter()
    if not 0 < (start := known[options]) < result.max_points:
        return result
    points = rounded_down(result.max_points * max(result.points - start, 0) / (result.max_points - start))
    return replace(result, points=points, reason=Message("suite.beyond_starter"), needs_review=False)


def rounded_down(points: float) -> float:
    """To quarters, so that a failure always costs something."""
    quarters = int(4 * points + 1e-9)
    return quarters / 4 if quarters % 4 else quarters // 4


def _code(index: Index, name: str) -> list[str]:
    """With what stands outside all definitions, since a constant may be the fault."""
    reached = index.reached([name]) if index.find(name) else None
    others = (one for one in index.definitions if reached and not one.parent and one.name not in reached)
    apart = {line for one in others for line in range(one.first, one.last + 1)}
    lines = (line.rstrip() for number, line in enumerate(index.lines, 1) if number not in apart)
    return [line for line in lines if line and not line.lstrip().startswith("#")]
