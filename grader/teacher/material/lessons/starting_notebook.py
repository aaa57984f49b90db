"""The notebook that students start from: the lesson, with a cell for each exercise and proof."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

from grader.course.exercise import Exercise
from grader.course.loading import Course
from grader.intake.proofs import LESSON_MARK, proof_mark
from grader.teacher.material.lessons.lesson_text import lesson_blocks, proof_forms
from grader.teacher.material.selection import Selection
from grader.teacher.material.skeleton import marked, rules
from grader.teacher.material.skeleton_parts import SkeletonParts
from grader.teacher.material.statements import INDENT

_METADATA = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}

Piece = tuple[str, str]
"""A kind and a text. The kinds `code` and `answer` are cells; `lesson` texts in a row share a cell."""


def notebook(course: Course, exercises: Sequence[Exercise], lang: str, given: Sequence[Exercise] = ()) -> str:
    """The same course gives the same file, byte for byte."""
    selection = Selection(course, tuple(exercises), tuple(given))
    pieces = _pieces(SkeletonParts(selection, lang), selection)
    cells: list[Piece] = []
    for kind, group in groupby(pieces, key=lambda piece: piece[0]):
        texts = [text for _, text in group]
        cells += [(kind, text) for text in (["\n\n".join([LESSON_MARK, *texts])] if kind == "lesson" else texts)]
    return _written(cells)


def _written(cells: Sequence[Piece]) -> str:
    import nbformat  # slow to import

    book: Any = nbformat.v4
    made = [
        (book.new_code_cell if kind == "code" else book.new_markdown_cell)(text, id=f"{kind}-{number}")
        for number, (kind, text) in enumerate(cells, 1)
    ]
    return f"{book.writes(book.new_notebook(cells=made, metadata=_METADATA))}\n"


def _pieces(parts: SkeletonParts, selection: Selection) -> Iterator[Piece]:
    texts, exercises = parts.texts, selection.counted
    yield "lesson", f"# {selection.title(texts.lang)}\n\n{texts('notebook.how_to')}"
    yield "code", f'from grader import notebook\n\nnotebook.use(lang="{texts.lang}")'
    blocks = lesson_blocks(exercises, texts.lang, selection.course)
    # The lesson's first example introduces the course's class, so the class comes just before it.
    example = next((n for n, block in enumerate(blocks) if block.language == "python"), None)
    if example is None or not selection.has_class:
        example = None
        yield from _given(parts, selection)
        yield from _ground_rules(parts, selection)
    waiting, forms = {exercise.name: exercise for exercise in exercises}, proof_forms(texts)
    for number, block in enumerate(blocks):
        if number == example:
            yield from _given(parts, selection)
            yield "code", block.inside
            yield from _ground_rules(parts, selection)
        elif example is None or block.language is None:  # the example prints its own output here
            yield "lesson", block.self_contained
        if block.task in forms:
            yield "lesson", f"{texts('notebook.edit_proof')}\n\n{proof_mark(block.task)}"
            yield "answer", "#" + forms[block.task]
        elif block.task in waiting:
            yield from _exercise(waiting.pop(block.task), parts, selection)
    if waiting and len(waiting) < len(exercises):
        yield "lesson", f"# {texts('notebook.more')}"
    for exercise in waiting.values():
        yield "lesson", f"**{texts('notebook.exercise')} `{exercise.name}`**"
        yield from _exercise(exercise, parts, selection)
    yield "lesson", f"# {texts('notebook.finish')}\n\n{texts('notebook.finish_text')}"
    yield "code", "notebook.check()"


def _given(parts: SkeletonParts, selection: Selection) -> Iterator[Piece]:
    blocks = ["\n".join(parts.imports()), *parts.given_functions()]
    if selection.has_class:
        members = (textwrap.indent(member, INDENT) for member in (*parts.given_members(), *parts.helper_members()))
        blocks.append("\n\n".join([parts.class_head(), *members]))
    if code := "\n\n\n".join(filter(None, blocks)):
        yield "lesson", parts.texts("notebook.given")
        yield "code", code


def _ground_rules(parts: SkeletonParts, selection: Selection) -> Iterator[Piece]:
    """The rules, and the exercises that carry no points."""
    texts = parts.texts
    yield "lesson", f"**{texts('skeleton.rules_title')}**"
    yield "lesson", "\n".join(f"- {rule}" for rule in rules(selection.course, selection.counted, texts.lang))
    if selection.has_class:
        yield "lesson", texts("notebook.methods", name=parts.class_name)
    if others := [exercise for exercise in selection.shown if exercise not in selection.counted]:
        yield "lesson", texts("notebook.earlier")
        yield from (_cell(exercise, parts, selection) for exercise in others)


def _exercise(exercise: Exercise, parts: SkeletonParts, selection: Selection) -> Iterator[Piece]:
    yield _cell(exercise, parts, selection)
    if exercise not in parts.exercises:
        return
    yield "code", f'notebook.check("{exercise.name}")'
    if exercise.method and exercise.unit in selection.course.manifest.section("notebook").get("show", ()):
        yield "code", f'notebook.show("{exercise.name}")'


def _cell(exercise: Exercise, parts: SkeletonParts, selection: Selection) -> Piece:
    if exercise not in parts.exercises:
        return "lesson", parts.texts("notebook.own_file", file=selection.course.student_file(exercise))
    joining = f"\n\n\n{parts.class_name}.{exercise.name} = {exercise.name}"
    return "code", marked(exercise, parts, selection) + joining * exercise.method
