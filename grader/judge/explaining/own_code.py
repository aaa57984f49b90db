"""The code behind a failure, as diagnoses get it, and trying out their guesses on it."""

import ast
from collections.abc import Collection
from copy import copy
from dataclasses import replace
from weakref import WeakKeyDictionary

from grader.core.source import index_of
from grader.course.evidence import Changes, Trying
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import Failure, failure_in
from grader.sandbox.parsing import definitions_in
from grader.sandbox.runner import Runner
from grader.sandbox.session import Session

_MOST_FUNCTIONS = 30
_MOST_GUESSES = 14
_MOST_STEPS = 10**10  # for the guesses that fail, together


tried: WeakKeyDictionary[Examination, dict[str, set[str]]] = WeakKeyDictionary()
"""The changed sources that the slip search has examined, each with the check that it failed first."""


def function_at(source: str, line: int) -> str:
    """The name of the method or function that holds this line, not counting local ones."""
    definition = index_of(source).at(line)
    while definition and definition.is_local:
        definition = definition.parent
    return definition.name if definition else ""


def functions_in(runner: Runner, names: Collection[str]) -> list[ast.FunctionDef]:
    index = index_of(runner.program.source)
    found = (definition for name in names if (definition := index.find(name)) and not definition.is_local)
    latest = sorted(found, key=lambda definition: -definition.line)[:_MOST_FUNCTIONS]
    return [node for node in definitions_in(runner.sandbox, index, latest) if isinstance(node, ast.FunctionDef)]


def changed(source: str, changes: Changes) -> str:
    """The nodes must not overlap."""
    lines = source.encode(errors="replace").split(b"\n")  # columns count bytes
    for node in sorted(changes, key=lambda node: (node.lineno, node.col_offset), reverse=True):
        first, last = lines[node.lineno - 1], lines[node.end_lineno - 1]
        text = changes[node].encode(errors="replace").replace(b"\n", b"\n" + first[: -len(first.lstrip())])
        lines[node.lineno - 1 : node.end_lineno] = [first[: node.col_offset] + text + last[node.end_col_offset :]]
    return b"\n".join(lines).decode(errors="replace")


def trying_out(failure: Failure, examination: Examination) -> Trying:
    runner, stand_ins = examination.session.runner, examination.session.stand_ins
    known = {check.name for check in (failure.check, *examination.passed)}  # a failure may hold a lenient copy
    guesses = steps = 0

    def is_mended_by(changes: Changes, wholly: bool = True) -> bool:
        nonlocal guesses, steps
        source = changed(runner.program.source, changes)
        if (failed := tried.get(examination, {}).get(source)) in (set(), {failure.check.name}):
            return not failed
        guesses += 1
        if guesses > _MOST_GUESSES or steps > _MOST_STEPS:
            return False
        exercise = copy(examination.exercise)
        exercise.checks = [c for c in exercise.checks if c.name in known or (wholly and c.kind != "corner")]
        other = Runner(replace(runner.program, source=source), runner.sandbox)
        session = Session(other, stand_ins, is_first=True)
        try:
            outcomes = next(session.run(exercise, [failure.case]))
            if failure_in(failure.check, failure.family, failure.case, outcomes):
                return False
            again = Examination(exercise, examination.case_set, session).run(until_failure=True)
            return any(check.name == failure.check.name for check in again.passed) and not again.failures
        finally:
            steps += session.steps
            session.close()

    return is_mended_by
