"""The exercises of an exam, as students get them: each has the examples of its statement, and nothing else."""

import pickle
from collections.abc import Sequence
from functools import partial
from operator import add
from pathlib import Path
from typing import NamedTuple

from grader.core.call import Case
from grader.course.comparing import equals_reference
from grader.course.exercise import Cases, Exercise, Rule
from grader.course.solution import ANSWERS

STORED_EXAM = f"{ANSWERS}/exam.pickle"
EXAMPLES = "examples"
"""The name of the one check."""
_SLACK = 60  # examples are small, but a right solution may be far slower than the teacher's


class ExamTask(NamedTuple):
    name: str
    params: tuple[str, ...]
    unit: str
    method: bool
    result: str
    examples: Sequence[Case] = ()
    rule: Rule = equals_reference


class ExamExercise(Exercise):
    def __init__(self, task: ExamTask) -> None:
        work = partial(add, _SLACK)
        super().__init__(task.name, task.params, unit=task.unit, method=task.method, result=task.result, work=work)
        self.examples = list(task.examples)
        self.check(Cases(examples=self.examples.copy, public=0, secret=0), points=0, name=EXAMPLES)(task.rule)


def stored_exam(folder: Path) -> list[ExamExercise] | None:
    """The course folder is the teacher's code, so its pickles are trusted as its checks are."""
    path = folder / STORED_EXAM
    return [*map(ExamExercise, pickle.loads(path.read_bytes()))] if path.is_file() else None
