"""Grades the mutants, and holds those that survive against the list of equivalent ones."""

import json
import re
from collections.abc import Sequence
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.formats.toml_file import toml_table
from grader.core.message import Message
from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.judge.asking.failure import CheckFault
from grader.teacher.verify.catalogue import built_in_folder
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.mutants import Key, Mutant, mutants
from grader.teacher.verify.section import Section

_LIST = "equivalent.toml"
_ENOUGH, _FEW = 0.6, 3  # the share of an exercise's mutants that must be caught, unless fewer than this many survive


def mutant_section(judges: Judges, exercises: Sequence[Exercise]) -> Section:
    course, words, section = judges.course, judges.words, Section([])

    def shown(key: str, mutant: Mutant, *more: str) -> str:
        solution, function, _ = mutant.key
        lines = f"- {mutant.change.old_line}", f"+ {mutant.change.new_line}"
        return "\n".join([words(key, function=function, solution=solution), *lines, *more])

    def survives(mutant: Mutant) -> bool | None:
        try:
            return mutant.survives(judges)
        except CheckFault as fault:
            section.faults.append(shown("verify.broke_on_mutant", mutant, str(fault)))
            return None

    listed, made = equivalents(course), list(mutants(course, exercises))
    fates = list(zip(made, judges.each(survives, made, words("verify.title.mutants")), strict=True))
    caught = [mutant for mutant, is_alive in fates if is_alive is False]
    equivalent = [mutant for mutant, is_alive in fates if is_alive and mutant.key in listed]
    unexplained = [mutant for mutant, is_alive in fates if is_alive and mutant.key not in listed]
    counts = {"caught": len(caught), "equivalent": len(equivalent), "surviving": len(unexplained)}
    section.figures.append(words("verify.mutants", total=len(made), **counts))
    # Many survivors are harmless, so they fail only a course that keeps a list of those.
    keeps_list = course.folder is None or (course.folder / _LIST).is_file()
    advice, reason = words("verify.say_why", file=_LIST), words("verify.reason")
    (section.problems if keeps_list else section.remarks).extend(
        shown("verify.survivor", mutant, advice, f'{_listing(mutant.key)} = "{reason}"') for mutant in unexplained
    )
    section.problems += [shown("verify.not_equivalent", mutant) for mutant in caught if mutant.key in listed]
    for exercise in () if keeps_list else exercises:
        found, missed = (sum(exercise in mutant.exercises for mutant in some) for some in (caught, unexplained))
        if missed >= _FEW and found < _ENOUGH * (found + missed):
            counts = {"caught": found, "total": found + missed}
            section.problems.append(words("verify.too_few", name=exercise.name, file=_LIST, **counts))
    keys = {mutant.key for mutant in made}
    functions = {key[:2] for key in keys}
    if stale := [_listing(key) for key in listed if key[:2] in functions and key not in keys]:
        section.remarks.append("\n".join([words("verify.stale", file=_LIST), *stale]))
    return section


def _listing(key: Key) -> str:
    solution, function, change = (json.dumps(part, ensure_ascii=False) for part in key)
    heading = re.sub(r'"(\w+)"', r"\1", f"{solution}.{function}", flags=re.ASCII)
    return f"[{heading}]\n{change}"


def equivalents(course: Course) -> dict[Key, str]:
    """Why each listed mutant is still right."""
    reasons: dict[Key, str] = {}
    for path in (folder / _LIST for folder in (built_in_folder(course), course.folder) if folder):
        if path.is_file():
            reasons |= _read(path)
    return reasons


def _read(path: Path) -> dict[Key, str]:
    try:
        return {
            (solution, function, change): reason
            for solution, functions in toml_table(path).items()
            for function, changes in functions.items()
            for change, reason in changes.items()
        }
    except AttributeError as error:
        raise UsageError(Message("verify.bad_list", path=str(path))) from error
