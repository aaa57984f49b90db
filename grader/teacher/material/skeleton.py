"""The file that students start from."""

import textwrap
from collections.abc import Sequence

from grader.core.source import parsed
from grader.course.exercise import Exercise
from grader.course.folder.namespaces import bound_in
from grader.course.loading import Course
from grader.course.snippets import merged
from grader.course.tested.suites import Tested
from grader.teacher.material.selection import Selection
from grader.teacher.material.skeleton_parts import SkeletonParts
from grader.teacher.material.statements import INDENT, Statements, quoted

_WIDTH = 88


def starting_files(
    course: Course, exercises: Sequence[Exercise], lang: str, given: Sequence[Exercise] = ()
) -> dict[str, str]:
    """What each of the student's files holds at first, by its name. The first is the main one."""
    shown = set(map(course.student_file, Selection(course, tuple(exercises), tuple(given)).shown))
    files = {file: skeleton(course, exercises, lang, given, file) for file in course.student_files if file in shown}
    files |= outline.provided if (outline := course.parts[-1].tested) else {}
    return files | {name: text for name, text in course.starters.items() if name not in course.student_files}


def skeleton(
    course: Course, exercises: Sequence[Exercise], lang: str, given: Sequence[Exercise] = (), file: str = ""
) -> str:
    """The given code, the `given` exercises solved, and the others and those before them with only their statement."""
    selection, file = Selection(course, tuple(exercises), tuple(given)), file or course.file
    here = [exercise for exercise in selection.shown if course.student_file(exercise) == file]
    if file in course.starters and not any(exercise in given for exercise in here):
        return course.starters[file]
    tested = [exercise for exercise in here if isinstance(exercise, Tested)]
    if tested and all(exercise in given for exercise in here):
        return f"# {selection.texts(lang)('skeleton.solved')}\n\n{course.reference(file)}"
    if any(exercise.is_whole_file for exercise in tested):
        return tested[0].outline.starters[file]
    parts = SkeletonParts(selection, lang, file)
    if file in course.starters and not all(exercise in given for exercise in here):
        return merged(course.starters[file], "\n\n\n".join(marked(e, parts, selection) for e in here if e in given), "")
    blocks = parts.given_functions()
    for exercise in tested:
        if exercise not in given:  # with all else that its tests import
            stubs = Statements(course, parts.texts).translated(exercise.outline.stubs[exercise.name]).split("\n\n\n")
            parts.exercises[exercise] = "\n\n\n".join(stub for stub in stubs if not _names(stub) & _names(*blocks))
    if parts.has_class:
        blocks.append(_class(parts, selection))
    functions = [exercise for exercise in here if not exercise.method]
    blocks += [marked(e, parts, selection) for e in sorted(functions, key=lambda e: not e.callee)]
    has_program = not all(exercise.callee for exercise in functions)
    if (trial := parts.texts.entry("skeleton.trial")) and parts.has_class and not has_program:
        code = f"# {parts.texts('skeleton.try_out')}\n{trial}"
        blocks.append(f'if __name__ == "__main__":\n{textwrap.indent(code, INDENT)}')
    introduction = _introduction(selection, lang) if file == course.manifest.file else ""
    head = "\n\n".join(filter(None, [introduction, "\n".join(parts.imports())]))
    return "\n\n\n".join(filter(None, [head, *blocks])) + "\n"


def _names(*blocks: str) -> set[str]:
    return {name for block in blocks for statement in parsed(block).body for name in bound_in(statement)}


def marked(exercise: Exercise, parts: SkeletonParts, selection: Selection) -> str:
    """Its code, under a comment if it carries no points or ends a part of the course. `grade` reads those."""
    if exercise not in selection.counted:
        key = "skeleton.solved" if exercise in selection.given else "skeleton.earlier"
    elif exercise is selection.counted[-1] and len(selection.shown) < len(selection.course.exercises):
        key = "skeleton.last"
    else:
        return parts.exercises[exercise]
    return f"# {parts.texts(key)}\n{parts.exercises[exercise]}"


def rules(course: Course, exercises: Sequence[Exercise], lang: str) -> list[str]:
    """What holds for all of `exercises`, so that no statement has to say it."""
    texts, of_unit = Selection(course, tuple(exercises)).texts(lang), course.manifest.section("rules")
    keys = {key for exercise in exercises for key in of_unit.get(exercise.unit, ())}
    by_unit = [rule for key, rule in (texts.entry("skeleton.rule") or {}).items() if key in keys]
    drawn = [texts("skeleton.other_cases")] * any(not isinstance(exercise, Tested) for exercise in exercises)
    return [*texts.entry("skeleton.always"), *by_unit, texts("skeleton.budget"), *drawn]


def _introduction(selection: Selection, lang: str) -> str:
    texts = selection.texts(lang)
    listed = rules(selection.course, selection.counted, lang)
    items = [textwrap.fill(f"- {rule}", _WIDTH, subsequent_indent="  ") for rule in listed]
    start = textwrap.fill(texts("skeleton.model" if selection.is_model_solution else "skeleton.start"), _WIDTH)
    return quoted("\n".join([selection.title(lang), "", start, "", f"{texts('skeleton.rules_title')}:", *items]))


def _class(parts: SkeletonParts, selection: Selection) -> str:
    texts, unit = parts.texts, None
    members = [f"# {texts('skeleton.given')}", *parts.given_members()]
    if helpers := parts.helper_members():
        members += [f"# {texts('skeleton.helpers')}", *helpers]
    members.append(f"# {texts('skeleton.exercises')}")
    for exercise in selection.shown:
        if exercise.method:
            if exercise.unit != unit:
                unit = exercise.unit
                members.append(f"# --- {texts.entry(f'{unit}.title') or unit} ".ljust(_WIDTH - len(INDENT), "-"))
            members.append(marked(exercise, parts, selection))
    return "\n\n".join([parts.class_head(), *(textwrap.indent(member, INDENT) for member in members)])
