"""Why an exercise counts as not started, when the student may think otherwise."""

import re

from grader.core.message import Message
from grader.core.program import Place, Program
from grader.core.result import Feedback, Finding, Note
from grader.core.source import Definition, Index, index_of
from grader.course.exercise import Exercise
from grader.judge.asking.accidents import near_name
from grader.sandbox.runner import Definition as Defined
from grader.sandbox.runner import Runner

_RAISE = re.compile(r"\s*raise\s+NotImplementedError\b")


def why_absent(exercise: Exercise, runner: Runner, place: Place | None, course_names: set[str]) -> Feedback:
    """`place` is the definition that counts, if there is one. The key `run.no_class` means that it has failed."""
    program, name = runner.program, exercise.name
    index = index_of(program.source)
    written = [definition for definition in index.all_named(name) if _work_in(index, definition)]
    line = (runner.defined(exercise).get(name) or Defined()).line
    counting = index.at(line[1]) if line and not line[0] else None
    if place is None and (found := index.find(name)) and exercise.method and runner.methods is None:
        return Feedback(Finding("run.no_class"), place=program.place(found.line))
    if counting and counting in written and (raises := _raises(index, counting)):
        key = "raise_below" if raises[-1] > _work_in(index, counting)[0] else "raise_above"
        finding, place = Finding("run.left_over", name=name), program.place(raises[-1], function=name)
        return Feedback(finding, diagnosis=Message(f"run.cause.{key}", name=name), place=place)
    if not exercise.callee:
        return _idle_program(name, program, place)
    diagnosis: Message | None = None
    if unattached := not_attached(name, runner):
        diagnosis, place = unattached.message, unattached.place
    elif hidden := [one for one in written if one is not counting] if place else index.all_named(name):
        diagnosis, place = _why_hidden(hidden[-1], index), program.place(hidden[-1].line)
    else:
        # Beside an untouched stub, `_search` is a helper and no misspelling.
        own = [other for other, found in runner.defined(exercise).items() if found.line and other not in course_names]
        near = near_name(name, [other for other in own if not other.startswith("_")])
        diagnosis = Message("run.cause.misnamed", name=near, meant=name) if near else None
    finding = Finding("run.not_started" if place and not diagnosis else "run.absent", name=name)
    return Feedback(finding, diagnosis=diagnosis, place=place)


def not_attached(name: str, runner: Runner) -> Note | None:
    """The line that was to add this method to the class stopped with an error."""
    owner = runner.sandbox.class_name
    for (module, line), _ in runner.passed_over:
        place = runner.program.place(line, module)
        if found := re.match(rf"\w+\.{name}\s*=\s*({name}\s*\()?", place.code):
            key = "attached_call" if found[1] else "not_attached"
            return Note(Message(f"run.cause.{key}", name=name, owner=owner), place)
    return None


def _idle_program(name: str, program: Program, place: Place | None) -> Feedback:
    """Its top level does nothing, or begins with the skeleton's `raise`."""
    index = index_of(program.source)
    if place and _RAISE.match(place.code):
        return Feedback(Finding("run.not_started", name=name), place=place)
    functions = [found for found in index.definitions if not found.parent and not found.is_class]
    if not (written := [found for found in functions if _work_in(index, found)]):
        return Feedback(Finding("run.nothing_runs", name=name), place=place)
    called = {other for found in written for other in index.calls(found.name) - {found.name}}
    first = next((found for found in reversed(written) if found.name not in called), written[-1])
    cause = Message("run.cause.never_called", name=first.name)
    return Feedback(Finding("run.nothing_runs", name=name), diagnosis=cause, place=program.place(first.line))


def _why_hidden(hidden: Definition, index: Index) -> Message:
    owner = hidden.parent
    if owner and owner.is_class and index.find(owner.name) is not owner:
        return Message("run.cause.class_twice", name=hidden.name, owner=owner.name)
    if any(other.parent is owner and other.line > hidden.line for other in index.all_named(hidden.name)):
        return Message("run.cause.defined_twice", name=hidden.name)
    return Message("run.cause.misplaced", name=hidden.name)


def _raises(index: Index, definition: Definition) -> list[int]:
    return [line for line in range(definition.line, definition.last + 1) if _RAISE.match(index.code[line - 1])]


def _work_in(index: Index, definition: Definition) -> list[int]:
    """The lines that are more than its head, its docstring and the `raise` of the skeleton."""
    lines = range(definition.line, definition.last + 1)
    head = next((line for line in lines if index.code[line - 1].rstrip().endswith(":")), definition.line)
    idle = re.compile(r"""\s*(pass|\.\.\.|r?['"]*)\s*""")
    code = ((line, index.code[line - 1]) for line in lines if line > head and index.at(line) is definition)
    return [line for line, text in code if not idle.fullmatch(text) and not _RAISE.match(text)]
