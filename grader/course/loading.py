"""A course, loaded from its folders. The one that comes with the package is loaded as a teacher's is."""

import ast
import importlib
import json
import pkgutil
import re
import runpy
from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from grader.core.digest import digest_of_files
from grader.core.errors import GraderError, UsageError
from grader.core.install.package import MANIFEST, PACKAGE, built_in_course
from grader.core.message import Message
from grader.core.program import Program
from grader.core.texts import Texts
from grader.course.exam import stored_exam
from grader.course.exercise import GIVEN, Exercise
from grader.course.folder.edition import edition
from grader.course.folder.manifest import Manifest, manifests
from grader.course.folder.namespaces import bound_in, global_names, joined
from grader.course.folder.source_file import SourceFile
from grader.course.one_file.exercises import Outline, is_from_one_file, outlines_in
from grader.course.programs import PROGRAM
from grader.course.solution import ANSWERS, Solution
from grader.course.student_files import as_program, kept_apart, seen_from
from grader.course.subject import NO_OBJECT, Subject
from grader.course.tested import suites
from grader.course.tested.tested_files import left_untested, stored_outline, tried_outline

OUTLINES = f"{ANSWERS}/outlines.json"
LAYOUT = f"{ANSWERS}/files.json"
_OWN_FILES = ("checks", "solutions", "given", "data", "starters", "tests")
_SHAPES_A_VERDICT = ("core", "course", "sandbox", "judge", "host")


class Part:
    """What one folder brings."""

    def __init__(self, manifest: Manifest, subject: Subject) -> None:
        self.manifest = manifest
        self.is_packaged = manifest.folder.parent == PACKAGE and (manifest.folder / "__init__.py").is_file()
        values = [value for path in manifest.files("checks") for value in self._run(path).values()]
        self.subject = next((value for value in values if isinstance(value, Subject)), subject)
        self.exercises = list(dict.fromkeys(value for value in values if isinstance(value, Exercise)))
        for exercise in self.exercises:
            exercise.method = exercise.method and bool(exercise.callee) and self.subject is not NO_OBJECT
        self.exam = stored_exam(manifest.folder)
        self.exercises += self.exam or ()
        self.tested = None if self.is_packaged else stored_outline(manifest) or self._tried()
        if not self.is_packaged:  # its solutions are not for a student's check to read
            self.exercises += [outline.exercise() for outline in self._outlines()]
            self.exercises += self.tested.exercises() if self.tested else []
        self._arrange()

    @cached_property
    def given(self) -> list[SourceFile]:
        return [SourceFile(path) for path in self.manifest.files("given")]

    @cached_property
    def solutions(self) -> list[SourceFile]:
        return [SourceFile(path) for path in self.manifest.files("solutions")]

    @cached_property
    def apart(self) -> list[SourceFile]:
        """The solutions that keep a file of their own."""
        if self.is_packaged:
            return []
        programs = [self.file_of(one) for one in self.exercises if not one.callee and is_from_one_file(one)]
        named = kept_apart(self.manifest, self.solutions)
        return [file for file in self.solutions if file in named or file in programs]

    @cached_property
    def layout(self) -> dict[str, str]:
        """The student's file for each exercise that is not in the course's."""
        if (stored := self.manifest.folder / LAYOUT).is_file() and not self.solutions:
            return dict(json.loads(stored.read_bytes()))
        files = {exercise.name: self.file_of(exercise) for exercise in self.exercises if self.apart}
        tested = {n: f for n, f in self.tested.files.items() if f != self.manifest.file} if self.tested else {}
        return {name: file.path.name for name, file in files.items() if file and file in self.apart} | tested

    def file_of(self, exercise: Exercise) -> SourceFile | None:
        """Of several that define its name, the one that has its statement."""
        if not exercise.callee:
            return next((file for file in self.solutions if file.path.stem == exercise.name), None)
        owner = self.subject.class_name if exercise.method else ""
        found = {file: node for file in self.solutions if (node := file.definitions(owner).get(exercise.name))}
        return max(found, key=lambda file: bool(ast.get_docstring(found[file])), default=None)

    def _run(self, path: Path) -> dict[str, Any]:
        if self.is_packaged:
            return vars(importlib.import_module(".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)))
        try:
            return runpy.run_path(str(path))
        except Exception as error:
            raise GraderError(Message("course.checks_broke", problem=describe_fault(error))) from error

    def _tried(self) -> suites.Outline | None:
        if not self.manifest.files("tests") or (self.manifest.folder / ANSWERS).is_dir():
            return None
        alone = Course((copy(self),))  # what it caches would be out of date
        return tried_outline(self.manifest, alone.references, self.given, alone.guest)

    def _untested(self, file: SourceFile) -> list[Outline]:
        left = left_untested(file, self.tested) if self.tested else None
        outlines = [] if left == set() else outlines_in(file, self.solutions, self.subject.class_name)
        return [outline for outline in outlines if left is None or outline.name in left]

    def _outlines(self) -> list[Outline]:
        """Of the solutions that no checks file speaks for."""
        if (stored := self.manifest.folder / OUTLINES).is_file() and not self.solutions:
            return [Outline(*row) for row in json.loads(stored.read_bytes())]
        checked = set(map(self.file_of, self.exercises))
        found = [outline for file in self.solutions if file not in checked for outline in self._untested(file)]
        # Functions keep their order, since it names a workbench's storage.
        programs = iter(sorted((one for one in found if one.result == PROGRAM), key=_as_numbered))
        return [next(programs) if one.result == PROGRAM else one for one in found]

    def _arrange(self) -> None:
        """The manifest's `units` name exercises, in the order in which they are set."""
        units = {name: unit for unit, names in self.manifest.section("units").items() for name in names}
        names = [exercise.name for exercise in self.exercises]
        if (unknown := [name for name in units if name not in names]) and self.solutions:  # a handout has only some
            raise UsageError(Message("course.unknown_in_unit", name=unknown[0], known=", ".join(names)))
        for exercise in self.exercises:
            exercise.unit = units.get(exercise.name, exercise.unit)
            if names.count(exercise.name) > 1:
                raise GraderError(Message("course.twice", name=exercise.name))
            if not exercise.checks:
                raise GraderError(Message("course.no_check", name=exercise.name))
        order = {name: position for position, name in enumerate(units)}
        self.exercises.sort(key=lambda exercise: order.get(exercise.name, len(order)))


@dataclass(frozen=True, eq=False)
class Course:
    """`folder` is the teacher's, if there is one. Its part comes last, and its names win."""

    parts: tuple[Part, ...]
    folder: Path | None = None
    is_exam: bool = False  # students get only the statements' examples

    @cached_property
    def exercises(self) -> tuple[Exercise, ...]:
        return tuple(exercise for exercise in self._named.values() if exercise.unit != GIVEN)

    @cached_property
    def given(self) -> tuple[Exercise, ...]:
        return tuple(exercise for exercise in self._named.values() if exercise.unit == GIVEN)

    @property
    def own(self) -> tuple[Exercise, ...]:
        """The exercises from the teacher's folder."""
        return tuple(e for e in self.exercises if self.folder and self.part_of(e) is self.parts[-1])

    @property
    def stands_alone(self) -> bool:
        return not self.parts[0].is_packaged

    @property
    def manifest(self) -> Manifest:
        return self.parts[0].manifest

    @property
    def file(self) -> str:
        """The name of the student's main file."""
        return self.student_files[0]

    @cached_property
    def student_files(self) -> tuple[str, ...]:
        """The names of all that hold exercises, the main one first."""
        names = dict.fromkeys(map(self.student_file, self.exercises))
        return tuple(sorted(names, key=lambda name: name != self.manifest.file))

    def student_file(self, exercise: Exercise) -> str:
        """The name of the file that the exercise is in."""
        return self.part_of(exercise).layout.get(exercise.name, self.manifest.file)

    def seen_by(self, exercise: Exercise, program: Program) -> Program:
        """The submission, with the exercise's file as the main one."""
        tested: list[str] = []
        if outline := self.parts[-1].tested:
            tested = [*outline.files.values(), *outline.provided]
            program = replace(program, modules={**program.modules, **as_program(dict(outline.provided), "").modules})
        return seen_from(self.student_file(exercise), program, self.student_files, not exercise.callee, tested)

    @cached_property
    def starters(self) -> dict[str, str]:
        """What the teacher wants a student's file to hold at first, by its name."""
        return {path.name: SourceFile(path).text for path in self.files("starters")}

    @property
    def subject(self) -> Subject:
        return self.parts[-1].subject

    @property
    def guest(self) -> Path | None:
        """The sandbox's extension. A course without an object ignores it, and so takes the image that is built."""
        home = built_in_course()
        return self.subject.guest or (home / "guest" if home and (home / "guest").is_dir() else None)

    @property
    def texts(self) -> tuple[Path, ...]:
        """The folders of its catalogues."""
        return tuple(part.manifest.folder / "texts" for part in self.parts)

    def title(self, lang: str = "en") -> str:
        return self.manifest.title(lang)

    def __getitem__(self, name: str) -> Exercise:
        return self._named[name]

    def part_of(self, exercise: Exercise) -> Part:
        return next(part for part in self.parts if exercise in part.exercises)

    def select(self, names: Sequence[str] = (), lang: str = "") -> tuple[Exercise, ...]:
        """The exercises that `names` stand for, in any letter case; all, if there are none.

        A unit's name wins over an exercise's, unless only the exercise is the teacher's. `exercise:NAME` and
        `unit:NAME` say which is meant.
        """
        units = {exercise.unit: [e for e in self.exercises if e.unit == exercise.unit] for exercise in self.exercises}
        single = {exercise.name: [exercise] for exercise in self.exercises}
        own_units = {exercise.unit for exercise in self.own}
        plain = single | units | {e.name: [e] for e in self.own if e.name not in own_units}
        known = plain | {f"exercise:{k}": v for k, v in single.items()} | {f"unit:{k}": v for k, v in units.items()}
        spelling = {name.lower(): name for name in known}
        chosen: list[Exercise] = []
        for name in names:
            if name.lower() not in spelling:
                import difflib

                near = difflib.get_close_matches(name.lower(), spelling, n=1)
                key = "start.nearly_exercise" if near else "start.no_exercise"
                known_names = spelling[near[0]] if near else ", ".join(plain)
                raise UsageError(Texts(lang or edition().lang)(key, name=repr(name), known=known_names))
            chosen += known.get(name) or known[spelling[name.lower()]]
        return tuple(exercise for exercise in self.exercises if not names or exercise in chosen)

    def files(self, kind: str) -> list[Path]:
        """The teacher's own `checks`, `solutions`, `given`, `data`, `starters` or `tests`."""
        return self.parts[-1].manifest.files(kind) if self.folder else []

    def data(self) -> dict[str, bytes]:
        """The files that students get beside their own, and that their code can open."""
        return {
            path.relative_to(part.manifest.folder).as_posix().removeprefix("data/"): path.read_bytes()
            for part in self.parts
            for path in part.manifest.files("data")
        }

    def reference(self, file: str = "") -> str:
        """The reference solution of one of the student's files. Only the teacher's install has it."""
        return self.references[file or self.file]

    def reference_program(self, file: str = "", source: str | None = None) -> Program:
        """The whole reference as a submission, with `file` as the main one, or `source` in its place."""
        file = file or self.file
        return as_program(self.references | ({} if source is None else {file: source}), file)

    def hook(self, name: str) -> Any:
        """The function that the manifest names under `hooks`, or None."""
        target = self.manifest.section("hooks").get(name)
        return target and pkgutil.resolve_name(target)

    @cached_property
    def digest(self) -> str:
        """Changes whenever cases or verdicts could."""
        folders = [PACKAGE / name for name in _SHAPES_A_VERDICT]
        folders += [part.manifest.folder for part in self.parts if part.is_packaged]
        paths = [path for folder in folders for path in folder.rglob("*.py")]
        if self.folder:
            paths += [path for kind in _OWN_FILES for path in self.files(kind)]
            paths += [*self.folder.glob(f"{ANSWERS}/*"), *self.folder.glob(MANIFEST)]
        return digest_of_files(paths)

    @cached_property
    def _named(self) -> dict[str, Exercise]:
        named: dict[str, Exercise] = {}
        for exercise in (exercise for part in self.parts for exercise in part.exercises):
            if named.get(exercise.name) is not exercise:
                named.pop(exercise.name, None)
                named[exercise.name] = exercise
        return named

    @cached_property
    def references(self) -> dict[str, str]:
        apart = [file for part in self.parts for file in part.apart if file.path.name != self.manifest.file]
        texts = {file.path.name: "\n".join([*(one.text for one in self.given_for(file)), file.text]) for file in apart}
        return {self.manifest.file: self._joined(apart)} | texts

    def given_for(self, solution: SourceFile) -> list[SourceFile]:
        """The given code that a solution with a file of its own uses."""
        used = {name.id for name in global_names(solution.tree)}
        given = [file for part in self.parts for file in part.given]
        nodes = (node for file in given for node in file.tree.body if not isinstance(node, ast.Import | ast.ImportFrom))
        return given if any(used & bound_in(node) for node in nodes) else []

    def _joined(self, apart: list[SourceFile]) -> str:
        class_name = self.subject.class_name
        found = {e: part.file_of(e) for part in self.parts for e in part.exercises}
        files = {exercise: file for exercise, file in found.items() if file and file not in apart}
        owners = {f"{class_name}.{e.name}" if e.method else e.name: file for e, file in files.items()}
        main = next((file for exercise, file in files.items() if not exercise.callee), None)
        rest = [file for part in self.parts for file in part.given + part.solutions if file not in apart]
        return joined(rest, owners, class_name, main)


def _as_numbered(outline: Outline) -> str:
    """Puts `task2` before `task10`."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), outline.name)


def load_course(folder: Path | None = None) -> Course:
    parts: list[Part] = []
    for manifest in manifests(folder):
        parts.append(Part(manifest, parts[-1].subject if parts else NO_OBJECT))
    is_exam = any(part.exam for part in parts)
    if not parts or not (parts[-1].exercises or is_exam):
        raise UsageError(Message("course.empty", folder=str(folder)))
    course = Course(tuple(parts), None if parts[-1].is_packaged else parts[-1].manifest.folder, is_exam)
    for exercise in (*course.given, *course.exercises):
        part = course.part_of(exercise)
        exercise.subject = part.subject if exercise.method else NO_OBJECT
        if not part.is_packaged:
            home, file, owner = part.manifest.folder, part.file_of(exercise), exercise.subject.class_name
            whole = partial(course.reference_program, course.student_file(exercise))
            exercise.solution = Solution(exercise.name, home, whole, file, tuple(part.given), owner, exercise.callee)
    joined_in = [e for e in course.exercises if course.student_file(e) == course.manifest.file]
    if len(programs := [exercise.name for exercise in joined_in if not exercise.callee]) > 1:
        raise GraderError(Message("course.two_programs", names=", ".join(programs)))
    return course


def describe_fault(error: Exception) -> str:
    """An error in a course's own code, with the line that its author should look at."""
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).parent.name == "checks"] or frames
    where = "" if isinstance(error, SyntaxError) else f"{Path(own[-1].filename).name}, line {own[-1].lineno}: "
    return f"{where}{type(error).__name__}: {error}"
