"""One student's files as a Program."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path, PurePosixPath

from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.imports import imported, module_name
from grader.core.message import Message
from grader.core.program import Program
from grader.core.source import Index
from grader.course.folder.edition import edition
from grader.course.loading import Course, load_course
from grader.intake.pasting import as_meant

MAX_SOURCE_BYTES = 500_000
"""For all the code of one student. A solved course has about 20,000."""
MAX_NOTEBOOK_BYTES = 200_000_000
_MOST_MODULES = 50


def read_program(path: Path, course: Course | None = None) -> Program:
    """The file at `path`. In a folder, the course's file or its notebook, whichever has more exercises begun.

    Without `course`, it is the one that is installed.
    """
    if path.is_dir():
        course = course or _installed_course()
        present = {file.name.lower() for file in path.iterdir()}
        script = next((name for name in course.student_files if _is_among(name, present)), course.file)
        notebook = str(PurePosixPath(script).with_suffix(".ipynb"))
        files = sorted(file for file in path.iterdir() if file.name.lower() in (script.lower(), notebook.lower()))
        if not files:
            raise UsageError(
                Message("load.none_in_folder", folder=str(path.resolve()), script=script, notebook=notebook)
            )
        programs = [read_program(file, course=course) for file in reversed(files)]
        return min(programs, key=_how_far_behind) if len(programs) > 1 else programs[0]
    if not path.is_file():
        raise UsageError(Message("load.no_file", path=str(path)))

    def sibling(name: str) -> bytes | None:
        file = path.parent / name
        if course and name in course.student_files and not file.is_file():
            file = next((other for other in path.parent.iterdir() if other.name.lower() == name.lower()), file)
        is_own = file.is_file() and file.resolve().is_relative_to(path.parent.resolve())
        return _start_of(file) if is_own else None

    return completed(_program(path.name, _start_of(path), course), sibling, _beside(path.name, course))


def program_from(file: str, data: bytes, siblings: Mapping[str, bytes], course: Course | None = None) -> Program:
    """`siblings` are the same student's other files, by their path from the folder of `file`."""
    wanted = _beside(file, course)
    folded = {name.lower(): text for name, text in siblings.items()}
    found = {name: folded[name.lower()] for name in wanted if name.lower() in folded} | dict(siblings)
    return completed(_program(file, data, course), found.get, wanted)


def _is_among(script: str, present: set[str]) -> bool:
    return not present.isdisjoint({script.lower(), f"{module_name(script).lower()}.ipynb"})


def _beside(file: str, course: Course | None) -> list[str]:
    """The course's other files. One of an unknown name stands for the main file."""
    files, stem = course.student_files if course else (), PurePosixPath(file).stem.lower()
    own = next((name for name in files if module_name(name).lower() == stem), files and files[0])
    return [name for name in files if name != own]


def _installed_course() -> Course:
    return load_course(edition().course)


def _how_far_behind(program: Program) -> tuple[bool, int, int]:
    """A notebook that builds on the other file is as far as both together."""
    done, stubs = set[str](), set[str]()
    for index in map(Index, (*program.modules.values(), program.source)):
        for found in index.definitions:
            (stubs if index.is_stub(found) else done).add(found.name)
    return not program.source, len(stubs - done), -len(done) * bool(program.modules)


def _limit(file: str) -> int:
    return MAX_NOTEBOOK_BYTES if file.lower().endswith(".ipynb") else MAX_SOURCE_BYTES


def _start_of(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(min(path.stat().st_size, _limit(path.name) + 1))


def _program(file: str, data: bytes, course: Course | None) -> Program:
    if len(data) > _limit(file):
        return _too_large(file, _limit(file))
    if _limit(file) == MAX_NOTEBOOK_BYTES or re.match(rb'\s*\{\s*"(cells|metadata|nbformat)"', data):
        from grader.intake.notebooks.program import notebook_program

        return notebook_program(file, data, course or _installed_course())
    return Program(file, text_of(data).removesuffix("\x1a"))


def completed(program: Program, sibling: Callable[[str], bytes | None], wanted: Sequence[str] = ()) -> Program:
    """With the student's files that it imports or that are `wanted`, and with the damage of pasting undone."""
    file, modules = program.file, dict(program.modules)
    unread, size, tried = (
        [("", program.source)],
        len(program.source),
        {file.lower().removesuffix(".py").rpartition("/")[2], *modules},
    )
    while unread and size <= MAX_SOURCE_BYTES and len(modules) < _MOST_MODULES:
        for name in [*map(module_name, wanted), *imported(*unread.pop())]:
            if name not in tried and size <= MAX_SOURCE_BYTES:
                tried.add(name)
                if (found := sibling(name.replace(".", "/") + ".py")) is not None:
                    modules[name] = text_of(found[: MAX_SOURCE_BYTES + 1])
                    unread.append((name, modules[name]))
                    size += len(found)
    if size > MAX_SOURCE_BYTES:
        return _too_large(file, MAX_SOURCE_BYTES)
    source, notes = as_meant(program.source)
    modules = {name: as_meant(text)[0] for name, text in modules.items()}
    return replace(program, source=source, modules=modules, notes=(*program.notes, *notes))


def _too_large(file: str, limit: int) -> Program:
    return Program(file, "", notes=(Message("load.too_large", file=file, kilobytes=limit // 1000),))
