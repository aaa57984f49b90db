"""Which of a course's solutions its tests speak for, and the exercises that come of that."""

import ast
import pickle
import pkgutil
import re
from collections.abc import Mapping, Sequence
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.imports import imported, module_name
from grader.core.message import Message
from grader.course.folder.manifest import Manifest
from grader.course.folder.namespaces import bound_in, global_names
from grader.course.folder.source_file import SourceFile
from grader.course.tested.suites import STORED_SUITES, Material, Outline, is_secret

_OUTLINING = "grader.host.suites.outlining:outline"  # it takes a sandbox, which only the teacher's computer can start
_NAMED = re.compile(rb"""\b(?:import|from) +(\w+(?:, *\w+)*)|_module\(\s*["']([\w-]+)|(?<![\w-])([\w-]+)\.py["']""")


def files_of_tests(manifest: Manifest) -> dict[str, bytes]:
    """By path from `tests/`."""
    paths = {path.relative_to(manifest.folder).as_posix(): path for path in manifest.files("tests")}
    return {name.removeprefix("tests/"): path.read_bytes() for name, path in paths.items()}


def modules_named_in(tests: Mapping[str, bytes]) -> set[str]:
    """Those that they import or run."""
    found = (b"".join(groups).decode() for data in tests.values() for groups in _NAMED.findall(data))
    return {name.strip() for names in found for name in names.split(",")}


def stored_outline(manifest: Manifest) -> Outline | None:
    """The course folder is the teacher's code, so its pickles are trusted as its checks are."""
    path = manifest.folder / STORED_SUITES
    return pickle.loads(path.read_bytes()) if path.is_file() else None


def tried_outline(
    manifest: Manifest, solutions: Mapping[str, str], given: Sequence[SourceFile], guest: Path | None
) -> Outline | None:
    """`solutions` are by the student's file. Tests that name none of those are about something else."""
    from grader.core.formats.decoding import text_of

    tests = files_of_tests(manifest)
    modules = modules_named_in(tests)
    if not (tested := tuple(file for file in solutions if module_name(file) in modules)):
        return None
    if missing := [file for file in tested if not solutions[file].strip()]:
        raise UsageError(Message("suite.no_solution", file=missing[0]))
    starters = {path.name: SourceFile(path).text for path in manifest.files("starters")}
    tests = {name: data for name, data in tests.items() if name not in solutions}
    needed = {f"{name}.py" for text in (*solutions.values(), *starters.values()) for name in imported("", text)}
    public = (name for name in tests if not is_secret(name, map(module_name, tested)))
    material = Material(
        tests=tests,
        solutions=solutions,
        tested=tested,
        starters=starters,
        provided={name: text_of(tests[name]) for name in public if name in needed},
        given="\n\n\n".join(file.text for file in given),
        given_names=tuple(sorted({name for file in given for node in file.tree.body for name in bound_in(node)})),
        data={
            path.relative_to(manifest.folder).as_posix().removeprefix("data/"): path.read_bytes()
            for path in manifest.files("data")
        },
        guest=guest,
    )
    outline: Outline = pkgutil.resolve_name(_OUTLINING)(material)
    return outline


def left_untested(file: SourceFile, outline: Outline) -> set[str] | None:
    """Its annotated definitions that neither a test nor its other code names. None if no test is about this file."""
    if file.path.name not in outline.files.values() and outline.files.keys().isdisjoint(file.definitions()):
        return None
    words = {word for suite in outline.suites for data in suite.files.values() for word in re.findall(rb"\w+", data)}
    used = {name.id for node in file.tree.body for name in global_names(node) if name.id not in bound_in(node)}
    return {
        name
        for name, node in file.definitions().items()
        if name not in used
        and name.encode() not in words
        and any(isinstance(part, ast.arg) and part.annotation for part in ast.walk(node))
    }
