"""The files of a submission, and which exercise is in which.

Solutions are joined into the course's one file, but for those that keep a file of their own.
"""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import PurePosixPath

from grader.core.imports import imported, module_name
from grader.core.message import Message
from grader.core.program import Program
from grader.course.folder.manifest import Manifest
from grader.course.folder.source_file import SourceFile
from grader.course.tested.tested_files import files_of_tests, modules_named_in


def kept_apart(manifest: Manifest, solutions: Sequence[SourceFile]) -> list[SourceFile]:
    """Those that `files` lists, that have a starter, or that another solution or a test imports."""
    named = {*manifest.table.get("files", ()), *(path.name for path in manifest.files("starters"))}
    modules = {name for file in solutions for name in imported("", file.text)}
    modules = (modules | modules_named_in(files_of_tests(manifest))) - sys.stdlib_module_names
    return [file for file in solutions if file.path.name in named or file.path.stem in modules]


def seen_from(
    file: str, program: Program, files: Sequence[str], is_run: bool = False, tested: Iterable[str] = ()
) -> Program:
    """The submission with `file` as its main file, and only what that imports. The first of `files` is the course's.

    If the student has no such file, its functions are looked for in the one that they have. What `is_run` is not.
    The `tested` files stay, since a teacher's test may import them.
    """
    if len(files) == 1:
        return program
    own = PurePosixPath(program.file)
    own_name = next((name for name in files if module_name(name).lower() == own.stem.lower()), files[0])
    others = dict(program.modules)
    if file != own_name and module_name(file) in others:
        source = others.pop(module_name(file))
        others[module_name(own_name)] = program.source
        program = Program(str(own.with_name(file)), source)
    elif file != own_name and is_run:
        return Program(file, "", notes=(Message("load.no_file", path=file),))
    modules = {name: others.pop(name) for name in map(module_name, tested) if name in others}
    unread = [("", program.source), *modules.items()]
    while unread:
        found = {name: others.pop(name) for name in imported(*unread.pop()) if name in others}
        modules |= found
        unread += found.items()
    return replace(program, modules=modules)


def as_program(texts: dict[str, str], main: str) -> Program:
    """Files by their names, as one submission."""
    return Program(main, texts.get(main, ""), {module_name(name): text for name, text in texts.items() if name != main})
