"""What there is to say about a program as a whole."""

import re
from collections.abc import Iterator

from grader.core.message import Message
from grader.core.program import Program
from grader.core.result import Note
from grader.core.source import index_of
from grader.sandbox.runner import Runner

_MOST_NOTES = 12
_PASSED_OVER = {
    "ModuleNotFoundError": "no_module",
    "WaitsForInput": "input",
    "SystemExit": "exit",
    "steps": "endless",
    "clock": "endless",
}


def notes(runner: Runner, needs_class: bool, is_script: bool = False) -> tuple[Note, ...]:
    """What a script does at its top level is its answer, and no matter for a note."""
    program = runner.program
    found = [Note(message) for message in program.notes]
    if runner.syntax_errors:
        from grader.judge.explaining.syntax import syntax_notes  # late, since most files have none

        found += syntax_notes(runner)
    for (module, line), accident in () if is_script else runner.passed_over:
        key = _PASSED_OVER.get(accident.kind, "stopped" if accident.stopped else "crash")
        message = Message(f"load.{key}", error=accident.kind, text=accident.text, module=accident.missing)
        found.append(Note(message, program.place(line, module)))
    if needs_class and runner.methods is None and (program.source.strip() or not program.notes):
        key = "load.no_class" if program.source.strip() else "load.empty"
        found.insert(0, Note(Message(key, file=program.file, name=runner.sandbox.class_name)))
    found += _defined_twice(program)
    if len(found) > _MOST_NOTES:
        found[_MOST_NOTES:] = [Note(Message("load.more", count=len(found) - _MOST_NOTES))]
    return tuple(found)


def _defined_twice(program: Program) -> Iterator[Note]:
    """A second class of one name replaces the first. In a notebook, running a cell again does so on purpose."""
    index = index_of(program.source)
    classes = [found for found in index.definitions if found.is_class and not found.indent and not program.cells]
    last = {found.name: found for found in classes}
    for found in classes:
        later = last[found.name]
        if later is not found and not re.search(rf"\(\s*{found.name}\b", index.code[later.line - 1]):
            yield Note(Message("run.class_twice", name=found.name, line=found.line), program.place(later.line))


def suspicions(runner: Runner) -> tuple[Note, ...]:
    return tuple(
        Note(Message("load.prying", name=name), runner.program.place(line, module))
        for (module, line), name in runner.prying[:_MOST_NOTES]
    )
