"""Grades what has a known verdict, and says where the checks disagree."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from grader.core.call import Trial
from grader.core.message import Message
from grader.core.result import ExerciseResult, Feedback
from grader.core.source import parsed
from grader.core.texts import brief
from grader.course.exercise import Check, Exercise
from grader.course.loading import Course
from grader.course.snippets import class_named, merged
from grader.course.tested.suites import Tested
from grader.judge.asking.failure import CheckFault
from grader.teacher.material.skeleton import starting_files
from grader.teacher.verify.catalogue import Entry, whole_solutions
from grader.teacher.verify.judges import Judges

_CONSTANTS = ("None", "True", "False", "0", "1", "[]", "''")


@dataclass(frozen=True)
class Graded:
    entry: Entry
    result: ExerciseResult
    objection: Message | None = None  # the verdict is not the one that the label asks for
    fault: str | None = None  # a check broke

    @property
    def failed_check(self) -> Check | None:
        problem = self.result.first_problem
        return next((check for check in self.entry.exercise.checks if problem and check.name == problem.name), None)

    @property
    def feedback(self) -> Feedback | None:
        problem = self.result.first_problem
        return problem.feedback if problem else None


def graded(judges: Judges, entry: Entry) -> Graded:
    """What a student would be told at home, and whether the other seeds give the same points."""
    exercise = entry.exercise
    (result,) = judges.of(exercise).grade(entry.program, jobs=1).exercises
    objection = entry.objection(result)
    if (fault := _fault_in(result)) or objection or result.status == "not-started":
        return Graded(entry, result, None if fault else objection, fault)
    for seed in judges.seeds[1:]:
        again = judges.of(exercise, seed).grading(entry.program).points(exercise)
        if fault := _fault_in(again):
            return Graded(entry, result, fault=judges.words("verify.with_seed", problem=fault, seed=seed))
        if again.points != result.points:
            points = {"points": result.points, "other": again.points}
            return Graded(entry, result, Message("verify.unsteady", name=entry.name, seed=seed, **points))
    return Graded(entry, result)


def _fault_in(result: ExerciseResult) -> str | None:
    problem = result.first_problem if result.status == "grader-error" else None
    return problem.feedback.finding.values["problem"] if problem and problem.feedback else None


def solutions(course: Course, exercises: Sequence[Exercise]) -> dict[str, tuple[str, list[Exercise]]]:
    """Each whole solution's source, and those of `exercises` that it solves in a way of its own."""
    built_in = [exercise for exercise in exercises if exercise not in course.own]
    others = whole_solutions(course) if built_in else {}
    found = {name: (source, built_in) for name, source in others.items()}
    for file in course.student_files:
        solved = [exercise for exercise in exercises if course.student_file(exercise) == file]
        found["reference" if file == course.file else file] = course.reference(file), solved
    return found


def right_entries(judges: Judges, exercises: Sequence[Exercise]) -> Iterator[Entry]:
    for solution, (source, solved) in solutions(judges.course, exercises).items():
        for exercise in solved:
            name = judges.words("verify.of_solution", name=exercise.name, solution=solution)
            yield Entry(name, exercise, "right", judges.program(source, exercise))


def empty_entries(judges: Judges, exercises: Sequence[Exercise]) -> Iterator[Entry]:
    """The skeleton, and answers that never look at the question."""
    course, words = judges.course, judges.words
    starts = starting_files(course, exercises, "en")
    for exercise in exercises:
        untouched = judges.program(starts[course.student_file(exercise)], exercise)
        yield Entry(words("verify.of_skeleton", name=exercise.name), exercise, "empty", untouched)
        yield from (entry for _, entry in constant_entries(judges, exercise))


def constant_entries(judges: Judges, exercise: Exercise) -> Iterator[tuple[str, Entry]]:
    """Each with its constant. There are none where the right answer is one, since the question never changes."""
    constants = [*_CONSTANTS, *_commonest_answer(judges, exercise)] if exercise.result == "value" else ["None"]
    if isinstance(exercise, Tested):
        varies = len({answer for test in exercise.tests for answer in test.answers}) > 1 or len(exercise.tests) > 1
        constants = list(_CONSTANTS) if varies and exercise.name in exercise.outline.stubs else []
    elif (
        len(
            {
                repr((call.args, call.typed, call.files, call.method, call.state))
                for call, _ in _trials(judges, exercise)
            }
        )
        == 1
    ):
        constants = []
    for constant in dict.fromkeys(constants):
        value, program = brief(ast.literal_eval(constant)), _answering(judges.course, exercise, constant)
        name = judges.words("verify.constant", name=exercise.name, value=value)
        yield value, Entry(name, exercise, "empty", judges.program(program, exercise))


def _answering(course: Course, exercise: Exercise, constant: str) -> str:
    """A program in which the exercise, or each method of its class, gives this constant."""
    if not exercise.callee:
        return f"print({constant})"
    reference = course.reference(course.student_file(exercise))
    owner, names = exercise.subject.class_name, [exercise.name]
    if model := None if exercise.method else class_named(parsed(reference), exercise.name):
        owner, names = model.name, [node.name for node in model.body if isinstance(node, ast.FunctionDef)]
    functions = [f"def {name}(*args): return {None if name == '__init__' else constant}" for name in names]
    snippet = "\n    ".join([f"class {owner}:", *functions, "pass"]) if owner else functions[0]
    return merged(reference, snippet, course.subject.class_name)


def _commonest_answer(judges: Judges, exercise: Exercise) -> list[str]:
    """The constant that is right most often, if it can be written down."""
    with suppress(ValueError, SyntaxError, IndexError):
        constant = Counter(repr(answer.value) for _, answer in _trials(judges, exercise)).most_common(1)[0][0]
        ast.literal_eval(constant)
        return [constant]
    return []


@lru_cache(maxsize=1)
def _trials(judges: Judges, exercise: Exercise) -> list[Trial]:
    with suppress(CheckFault):  # grading the reference tells of that
        return list(judges.of(exercise).grading(judges.course.reference_program()).examined(exercise).trials())
    return []
