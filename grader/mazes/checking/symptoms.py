"""Patterns in right and wrong answers, and the diagnoses that suit any exercise.

A diagnosis speaks only if its pattern holds for every call that was seen, and only if the student has the code that
it names. Its text is `why.NAME`.
"""

import ast
import re
from collections.abc import Callable
from functools import cached_property

from grader.course import Answer, Call, Exercise, Message, Trial
from grader.course.evidence import Evidence
from grader.mazes.checking.suspects import in_the_code
from grader.mazes.maze import Maze
from grader.mazes.reading import marks_on, maze_of

_LARGE = 100


class Symptoms:
    """The evidence about one failure, sorted by the exercise's strictest rule."""

    def __init__(self, evidence: Evidence, is_right: Callable[[Call, Answer], bool]) -> None:
        self.call, self.key, self.values = evidence.call, evidence.finding.key, evidence.finding.values
        self.maze: Maze = maze_of(evidence.call)
        self.answer = evidence.answer
        self.value = evidence.answer.value if evidence.answer else None
        self.code, self.statement = evidence.code, evidence.statement
        self.crashed = [call for call in evidence.crashed if _is_plain(call)]
        self.trials = [trial for trial in evidence.trials if _is_plain(trial.call)]
        self.trials += [Trial(evidence.call, evidence.answer)] if evidence.answer else []
        self._is_right = is_right

    @cached_property
    def wrong(self) -> list[Trial]:
        return [trial for trial in self.trials if not self._is_right(*trial)]

    @cached_property
    def right(self) -> list[Trial]:
        return [trial for trial in self.trials if self._is_right(*trial)]

    def always(self, holds: Callable[[Call, Answer], object]) -> bool:
        return self.answer is not None and len(self.trials) > 1 and all(holds(*trial) for trial in self.trials)

    def only_wrong_if(self, holds: Callable[[Call], object]) -> bool:
        """It holds wherever the code went wrong, and the code was right in several other cases."""
        others = sum(not holds(call) for call, _ in self.right)
        return others >= 3 and all(map(holds, [self.call, *self.crashed, *(call for call, _ in self.wrong)]))

    def has(self, pattern: str) -> bool:
        """Whether the code that ran has this, when it is written in the standard way and without comments."""
        return any(re.search(pattern, line) for line in self._lines)

    @property
    def may_have_missed_a_return(self) -> bool:
        """It gave None, and some function can end without returning a value."""
        ends = [*(function.body[-1] for function in self.code.functions), *self.code.nodes(ast.Return)]
        gave_none = self.answer is not None and self.value is None
        return gave_none and not all(isinstance(end, ast.Return) and end.value for end in ends)

    @cached_property
    def _lines(self) -> list[str]:
        return [line.strip() for function in self.code.functions for line in _without_docstring(function)]


def _without_docstring(function: ast.FunctionDef) -> list[str]:
    body = function.body[ast.get_docstring(function) is not None :]
    return [line for statement in body for line in ast.unparse(statement).split("\n")]


def _is_plain(call: Call) -> bool:
    return not call.same_object and not marks_on(call)


Guess = Callable[[Symptoms], Message | str | None]


def add_diagnoses(exercise: Exercise, rule: Callable[[Call, Answer], object], *guesses: Guess) -> None:
    exercise.diagnosis(in_the_code)

    @exercise.diagnosis
    def first_that_fits(evidence: Evidence) -> Message | None:
        symptoms = Symptoms(evidence, lambda call, answer: not rule(call, answer))
        names = (guess(symptoms) for guess in (_side_effects, _constant, _size, *guesses))
        found = next(filter(None, names), None)
        return Message(f"why.{found}") if isinstance(found, str) else found


def first_true(**tests: object) -> str | None:
    return next((name for name, holds in tests.items() if holds), None)


def sides_swapped(s: Symptoms) -> str | None:
    """Right on many square boards, and wrong only on wide ones or only on tall ones."""
    squares = sum(_lean(call) == 0 and call.size >= 9 for call, _ in s.right)
    lean = _lean(s.call)
    if (
        not lean
        or squares < 3
        or not s.has(r"width|height|\]\[")
        or not s.only_wrong_if(lambda call: _lean(call) == lean)
    ):
        return None
    # It shows on the smallest oblong boards. A fault that merely needs room does not.
    shows_early = s.maze.size <= 6 and len(s.wrong) > 2 and s.key not in ("path.detour", "path.dearer")
    return first_true(sides_swapped=shows_early or s.values.get("error") == "IndexError")


def _lean(call: Call) -> int:
    maze = maze_of(call)
    return (maze.width > maze.height) - (maze.width < maze.height)


def _side_effects(s: Symptoms) -> str | None:
    return first_true(
        walls_as_notes=s.key == "answer.walls_changed" and s.has(r"setEdge|canGo"),
        same_list=s.key == "answer.argument_changed",
    )


def _constant(s: Symptoms) -> str | None:
    is_constant = s.value is not None and s.always(lambda _, answer: answer.value == s.value)
    return first_true(always_the_same=is_constant and len(s.trials) > 4 and not s.has(r"self\."))


def _size(s: Symptoms) -> str | None:
    if s.key.startswith(("search.", "graphs.marks.")) or not s.only_wrong_if(lambda call: call.size >= _LARGE):
        return None
    has_many_ways = len(s.maze.edges()) > s.maze.size
    return first_true(
        cells_revisited=s.key in ("run.endless", "run.memory") and has_many_ways,
        size_limit=s.answer is not None and s.has(r"\d\d| is (?!None|not None)|str\(|\bf['\"]|%|format"),
    )
