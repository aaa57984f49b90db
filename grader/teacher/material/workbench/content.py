"""What a student reads in the page: the lesson, the statements and the file to start from."""

import ast
import re
import textwrap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import groupby, pairwise
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from markupsafe import Markup

from grader.core.digest import digest
from grader.core.formats.decoding import text_of
from grader.core.source import parsed
from grader.core.texts import Texts
from grader.course.exercise import Exercise
from grader.course.folder.proofs import proofs_for
from grader.reports.wording import Wording
from grader.teacher.material.lessons.blocks import Block
from grader.teacher.material.lessons.lesson_text import lesson_blocks
from grader.teacher.material.lessons.markdown import markdown
from grader.teacher.material.selection import Selection
from grader.teacher.material.skeleton import rules, starting_files
from grader.teacher.material.statements import Statements, quoted
from grader.teacher.material.workbench.members import members

_WIDTH = 70
_SCRIPT_TEXTS = ("workbench.script", "keeping.script")
_SHOWN_OF_A_FILE = 2000
_ITEM = re.compile(r"[-*] |\d+\. |(Typed|Compare|Tolerance|Forbidden|Required):")
_CAPTION = re.compile(r"\*[^*].*\*")


class Paragraph(NamedTuple):
    text: str
    is_fixed: bool  # its layout matters, as in an example


class Task(NamedTuple):
    exercise: Exercise
    signature: str
    paragraphs: Sequence[Paragraph]


class Passage(NamedTuple):
    """A piece of the lesson. A heading and the setting of a task are each one of their own."""

    html: Markup
    task: str
    heading: str
    level: int


def to_read(selection: Selection, words: Wording, widgets: Mapping[str, str]) -> dict[str, Any]:
    """The values of page.html."""
    course, exercises, lang = selection.course, selection.counted, words.lang
    title, names = selection.title(lang), [exercise.name for exercise in exercises]
    start = starting_files(course, selection.chosen, lang, selection.given)
    introduction = f"{title}\n\n{textwrap.fill(words('workbench.start'), _WIDTH)}"
    if course.manifest.file in start and course.manifest.file not in course.starters:
        start[course.manifest.file] = _with_introduction(start[course.manifest.file], introduction)
    units: dict[str, list[str]] = {}
    for exercise in exercises:
        units.setdefault(words.unit(exercise.unit), []).append(exercise.name)
    assignment = {
        # A page that is built again, or in another language, finds the same work. An exam starts afresh.
        "id": digest(selection.title("en"), names, [one.name for one in selection.given], *["exam"] * course.is_exam),
        "label": ", ".join(names if len(names) <= 3 else units),
        "file": course.file,
        "zip": PurePosixPath(course.manifest.file).with_suffix(".zip").name,
        "skeleton": start,
        "exercises": {exercise.name: course.student_file(exercise) for exercise in exercises},
        "worth": {exercise.name: 0 if course.is_exam else exercise.max_points for exercise in exercises},
        "isExam": course.is_exam,
        "members": members(),
        "phrases": dict(words.entry("workbench.phrases")),
        "texts": {key: words(f"{topic}.{key}") for topic in _SCRIPT_TEXTS for key in Texts("en").entry(topic)},
    }
    return {
        "title": title,
        "assignment": assignment,
        "names": names,
        "handed_in": assignment["zip"] if len(start) > 1 else next(iter(start)),
        "units": units,
        "tasks": list(_tasks(start, selection, words)),
        "rules": rules(course, exercises, lang),
        "files": {name: text_of(data[:_SHOWN_OF_A_FILE]) for name, data in course.data().items()},
        "lesson": list(_passages(lesson_blocks(exercises, lang, course), widgets)),
        "proofs": proofs_for(exercises, lang, course),
    }


def _with_introduction(source: str, introduction: str) -> str:
    """The skeleton's own speaks of the terminal, and of rules that the page shows beside it."""
    return "\n".join([quoted(introduction), *source.split("\n")[parsed(source).body[0].end_lineno :]])


def _passages(blocks: Sequence[Block], widgets: Mapping[str, str]) -> Iterator[Passage]:
    """A course's widget follows the picture that it is named after, and that picture's caption."""
    after = {
        following if following and _CAPTION.fullmatch(following.written) else block: widgets[image.path]
        for block, following in pairwise([*blocks, None])
        for image in (block.images if block else ())
        if image.path in widgets
    }
    links: dict[str, Any] = {}  # a link may be defined in another passage
    markdown().parse("\n\n".join(block.written for block in blocks), links)

    def apart(block: Block) -> Block | None:
        return block if block.task or block in after or block.level in (1, 2) else None

    for block, run in groupby(blocks, apart):
        html = markdown().render("\n\n".join(one.self_contained for one in run), links)
        block = block or Block("")
        yield Passage(Markup(html + after.get(block, "")), block.task, block.inside.replace("`", ""), block.level)


def _tasks(start: Mapping[str, str], selection: Selection, words: Wording) -> Iterator[Task]:
    """Each exercise as its stub states it. A program has none, and a teacher's starter need not."""
    course = selection.course
    for exercise in selection.counted:
        file = course.part_of(exercise).file_of(exercise)
        stub = _stub(start[course.student_file(exercise)], exercise, course.subject.class_name)
        if not stub:
            statement = Statements(course, words).of(file.tree) if file else ""
            yield Task(exercise, exercise.name, list(_paragraphs(statement)))
            continue
        paragraphs = list(_paragraphs(ast.get_docstring(stub) or ""))
        for member in _definitions(stub) if isinstance(stub, ast.ClassDef) else ():
            paragraphs += [Paragraph(_signature(member), True), *_paragraphs(ast.get_docstring(member) or "")]
        yield Task(exercise, _signature(stub), paragraphs)


def _stub(source: str, exercise: Exercise, class_name: str) -> ast.FunctionDef | ast.ClassDef | None:
    with suppress(SyntaxError):  # it may be the bug to fix
        found = _definitions(parsed(source))
        if exercise.method:
            found = [member for one in found if one.name == class_name for member in _definitions(one)]
        return next((one for one in found if one.name == exercise.callee), None)
    return None


def _definitions(outer: ast.Module | ast.FunctionDef | ast.ClassDef) -> list[ast.FunctionDef | ast.ClassDef]:
    return [node for node in outer.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]


def _signature(stub: ast.FunctionDef | ast.ClassDef) -> str:
    if isinstance(stub, ast.ClassDef):
        return f"class {stub.name}"
    return f"{stub.name}({re.sub(r'^self(, )?', '', ast.unparse(stub.args))})"


def _paragraphs(statement: str) -> Iterator[Paragraph]:
    """Prose is set anew; indented lines and examples stay as they are."""
    pieces: list[tuple[list[str], bool]] = []
    is_after_gap = True
    for line in statement.split("\n"):
        goes_on_example = not is_after_gap and pieces[-1][1] and pieces[-1][0][0].startswith(">>>")
        is_fixed = line.startswith(("    ", ">>>")) or goes_on_example
        if not line.strip():
            is_after_gap = True
            continue
        if is_fixed and pieces and pieces[-1][1]:
            pieces[-1][0].extend([""] * is_after_gap + [line])
        elif is_fixed or is_after_gap or pieces[-1][1] or _ITEM.match(line):
            pieces.append(([line], is_fixed))
        else:
            pieces[-1][0].append(line.strip())
        is_after_gap = False
    yield from (
        Paragraph(textwrap.dedent("\n".join(lines)) if fixed else " ".join(lines), fixed) for lines, fixed in pieces
    )
