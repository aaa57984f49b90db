"""What an exam holds of a course: the statements' examples. Its checks, cases, tests, hints and lesson stay at home."""

import ast
import json
import pickle
from collections.abc import Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import replace
from pathlib import Path

import tomlkit

from grader.core.call import Answer, Call, Case, Comparison
from grader.core.errors import GraderError, UsageError
from grader.core.install.package import MANIFEST
from grader.core.message import Message
from grader.core.texts import LANGUAGES, Texts
from grader.course.exam import STORED_EXAM, ExamExercise, ExamTask
from grader.course.exercise import Exercise
from grader.course.folder.manifest import Manifest
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.loading import LAYOUT, Course, Part
from grader.course.one_file.examples import holds, sessions_in
from grader.course.one_file.statement import typed_runs
from grader.course.programs import PROGRAM
from grader.course.subject import NO_OBJECT
from grader.course.tested.suites import Tested
from grader.host.cases.reference_answers import Effects, reference_for
from grader.judge.asking.reference import Reference

_SEEDS = 40  # an example that holds only by luck fails under one of them
_KEPT_SETTINGS = ("title", "file", "files", "units", "rules", "proofs", "data", "starters")


def as_exam(course: Course) -> Course:
    """The material that is made of the result is an exam's."""

    def bare(part: Part) -> Part:
        table, hooks = dict(part.manifest.table), part.manifest.section("hooks")
        kept = {name: hooks[name] for name in part.manifest.section("exam").get("hooks", ())}
        part = copy(part)
        part.manifest = Manifest(part.manifest.folder, table | {"lesson": {}, "notebook": {}, "hooks": kept})
        return part

    return Course(tuple(map(bare, course.parts)), course.folder, is_exam=True)


def remarks(course: Course, exercises: Sequence[Exercise]) -> Iterator[Message]:
    """For the teacher who has made an exam."""
    if course.is_exam:
        yield Message("exam.written")
        if names := [exercise.name for exercise in exercises if not task_of(course, exercise).examples]:
            yield Message("exam.without_examples", names=", ".join(names))


def exam_files(course: Course, part: Part, exercises: Sequence[Exercise]) -> dict[str, bytes]:
    """All that students get of one part's folder."""
    manifest, exam = part.manifest, part.manifest.section("exam")
    here = [exercise for exercise in exercises if course.part_of(exercise) is part]
    subject = part.subject if part is course.parts[0] else NO_OBJECT
    if not exam and (subject is not NO_OBJECT or part.subject is not course.parts[0].subject):
        raise UsageError(Message("exam.own_object"))
    others = set(course.student_files) - set(map(course.student_file, exercises))
    paths = [path for pattern in exam.get("files", ()) for path in manifest.folder.glob(pattern) if path.is_file()]
    paths += [*manifest.files("data"), *(path for path in manifest.files("starters") if path.name not in others)]
    files = {path.relative_to(manifest.folder).as_posix(): path.read_bytes() for path in paths}
    for lang in LANGUAGES:
        texts = Texts(lang, [manifest.folder / "texts"])
        for unit in {exercise.unit for exercise in here}:
            if title := texts.entry(f"{unit}.title"):
                files[f"texts/{lang}/{unit}.toml"] = tomlkit.dumps({"title": title}).encode()
    if (manifest.folder / MANIFEST).is_file():
        table = {key: manifest.table[key] for key in (*_KEPT_SETTINGS, "hooks") if key in manifest.table}
        files[MANIFEST] = tomlkit.dumps({"checks": exam.get("checks", []), **table}).encode()
    if layout := {one.name: part.layout[one.name] for one in here if one.name in part.layout}:
        files[LAYOUT] = json.dumps(layout).encode()
    return files | {STORED_EXAM: pickle.dumps([task_of(course, exercise) for exercise in here], protocol=5)}


def task_of(course: Course, exercise: Exercise) -> ExamTask:
    task = ExamTask(exercise.name, tuple(exercise.params), exercise.unit, exercise.method, exercise.result)
    part = course.part_of(exercise)
    if exercise.method:  # only its course knows how the object is written down
        file, read = part.file_of(exercise), course.hook("exam_examples")
        node = file and file.definitions(exercise.subject.class_name)[exercise.name]
        return task._replace(**read(exercise, ast.get_docstring(node) or "")) if node and read else task
    if isinstance(exercise, Tested):
        task = task._replace(result=PROGRAM if exercise.is_whole_file else "value")
    asked = ExamExercise(task)
    if not exercise.solution or not (file := part.file_of(asked)):
        return task
    asked.solution = replace(exercise.solution, file=file, callee=asked.callee)
    reference = reference_for(course, asked)
    starter = next((path for path in course.files("starters") if path.name == course.student_file(exercise)), None)
    written, typed = list(_written(reference, starter)), list(_typed(reference))
    statement = reference.solution.statements
    cases = [*map(Effects(written, statement).watched, written), *map(Effects(typed, statement, True).watched, typed)]
    return task._replace(examples=cases)


def _written(reference: Reference, starter: Path | None) -> Iterator[Case]:
    """The `>>>` examples that students see, which are the starter's if there is one."""
    solution = reference.solution
    file, node = solution.file, solution.node
    with suppress(GraderError):  # a syntax error may be the bug to fix
        if starter and (own := (seen := SourceFile(starter)).definitions().get(solution.name)):
            file, node = seen, own
    tolerance = (solution.watch.comparison or Comparison()).tolerance
    for session in sessions_in(file, node) if file and isinstance(node, Definition) else ():
        if case := _certain(reference, session.case):
            answers = [call.reference or Answer() for call in case[len(session.imports) :]]
            if all(
                holds(example, answer, tolerance) for example, answer in zip(session.examples, answers, strict=False)
            ):
                yield case


def _typed(reference: Reference) -> Iterator[Case]:
    """The runs that `Typed:` spells out."""
    solution = reference.solution
    if solution.file and not reference.exercise.params and not isinstance(solution.node, ast.ClassDef):
        for run in typed_runs(solution.file, solution.node):
            if all(isinstance(line, str) for line in run) and (case := _certain(reference, (Call(typed=run),))):
                yield case


def _certain(reference: Reference, case: Case) -> Case | None:
    """With the solution's answers, unless they depend on chance."""
    runs = reference.outcomes([tuple(call.but(seed=seed) for call in case) for seed in range(_SEEDS)])
    (answered,) = reference.answered([case])
    return answered if isinstance(answered, tuple) and all(run == runs[0] for run in runs) else None
