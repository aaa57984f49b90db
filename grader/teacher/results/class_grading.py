"""From a download to a graded class. Marks play no part here."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from itertools import count
from pathlib import Path

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.options import Options
from grader.core.texts import LANGUAGES
from grader.course.loading import Course
from grader.host.cache import recall, remember
from grader.host.local_judge import LocalJudge
from grader.host.pool import grade_all
from grader.intake.folders.model import ATTACHMENTS, Download
from grader.teacher.gradebook import attention
from grader.teacher.gradebook.handed_out import without_points
from grader.teacher.gradebook.model import Attention, Student
from grader.teacher.gradebook.plan import Plan
from grader.teacher.gradebook.roster import recognised, roster
from grader.teacher.gradebook.rules.choices import Choices
from grader.teacher.gradebook.several_downloads import with_earlier
from grader.teacher.gradebook.similarity import Pair, similar_pairs
from grader.teacher.gradebook.stored import folder
from grader.teacher.gradebook.stored.graded import GradedClass
from grader.teacher.gradebook.stored.record import Record
from grader.teacher.lists.class_list import Person, read_class_list
from grader.teacher.lists.tables import read_bytes
from grader.teacher.material.skeleton import skeleton
from grader.teacher.platforms import learning_platforms, read_class
from grader.teacher.results.release import release

Progress = Callable[[int, int], object]
"""Is told how many programs are done, and how many there are."""


def gathered(out: Path, choices: Choices, course: Course, record: Record, before: GradedClass | None) -> GradedClass:
    """The class, not yet graded. Where the download has gone, it is the one that the folder holds."""
    source = choices.source
    if source is None or not source.exists():
        changed = (p for p in choices.lists if before and p.exists() and read_bytes(p) not in before.lists.values())
        if not before or not before.basis.startswith(choices.reading_basis) or any(changed):
            raise UsageError(Message("folder.needs_download"))
        return replace(before, results={}, moved=())
    choices.require("class_list", "worksheet")
    lists = {_unique(path, choices.lists): people_on(path) for path in choices.lists}
    if (path := choices.worksheet) and not is_from_a_platform(lists[_unique(path, choices.lists)]):
        raise UsageError(Message("platform.no_such_worksheet", path=str(path)))
    teachers_own = [out, *folder.earlier_results(source), *choices.lists, choices.settings.path, choices.course]

    def read(path: Path) -> Download:
        return read_class(
            path,
            course,
            choices=choices.settings.files,
            assignment=choices.assignment,
            skip=[path for path in teachers_own if path],
            keys=record.keys,
            copies=out / ATTACHMENTS,
        )

    download, earlier = read(source), before.students if before else ()
    submissions = list(recognised(download.submissions, earlier, record))
    record.keys |= {work.origin: work.key for work in submissions}
    for name in list(record.earlier):
        # One whose key has gone on to a new name or folder is no longer known by the old one.
        works = [w for w in read(out / name).submissions if w.origin in record.keys] if (out / name).exists() else []
        submissions, is_needed = with_earlier(submissions, works, Path(course.file).stem)
        if not is_needed:
            record.earlier.remove(name)
    download = replace(download, submissions=tuple(submissions))
    students, about_lists = roster(download.submissions, lists, record)
    remarks = (*_gone(earlier, students), *attention.about_files(download, students), *about_lists)
    copies = {_unique(path, choices.lists): read_bytes(path) for path in choices.lists}
    given = without_points(students, course)
    return GradedClass(tuple(students), {}, record.seed, "", lists=copies, remarks=remarks, given=given)


def refuse_fewer(before: GradedClass, group: GradedClass) -> None:
    """For when the last run's download is not at hand."""
    now = [student for student in group.students if student.handed_in]
    if gone := next(_gone([student for student in before.students if student.handed_in], now), None):
        raise UsageError(Message("folder.earlier_gone", **gone.message.values))


def people_on(class_list: Path) -> list[Person]:
    return read_class_list(class_list, [platform.read_list for platform in learning_platforms()])


def is_from_a_platform(people: Sequence[Person]) -> bool:
    return any(person.ids for person in people)


def graded(
    group: GradedClass, choices: Choices, course: Course, plan: Plan, seed: int, jobs: int | None, progress: Progress
) -> GradedClass:
    @cache
    def similar() -> tuple[Pair, ...]:
        return alike(group, course)

    def meanwhile() -> None:
        similar()
        import_module("grader.teacher.gradebook.marking.sheet_editing")

    settings = choices.settings
    options = Options(
        choices.course,
        plan.only,
        seed,
        settings.follow_on,
        checks_only=settings.checks_only,
        find_lines=True,
        limits=settings.limits,
    )
    programs, done = {student.key: student.program for student in group.students if student.program}, count(1)
    progress(0, len(programs))
    results = grade_all(options, list(programs.values()), jobs, lambda: progress(next(done), len(programs)), meanwhile)
    return replace(
        group,
        results=dict(zip(programs, results, strict=True)),
        seed=seed,
        cases_digest=LocalJudge(options).cases_digest,
        basis=choices.basis,
        similar=similar(),
    )


def alike(group: GradedClass, course: Course) -> tuple[Pair, ...]:
    """A team's members have the same files, so one stands for all."""
    authors = {(s.team, "" if s.team else s.key): s for s in reversed(group.students)}
    code = {student.key: student.program.source for student in authors.values() if student.program}
    keys = {f"{n:09}": key for n, key in enumerate(sorted(code))}  # so that no name reaches the cache
    sources = {number: code[key] for number, key in keys.items()}
    basis = digest(release(), course.digest, group.given)
    if (pairs := recall("results", key := digest("alike", basis, sources))) is None:
        if (skeletons := recall("results", basis)) is None:
            given = [course[name] for name in group.given]
            remember("results", basis, skeletons := [skeleton(course, course.exercises, x, given) for x in LANGUAGES])
        remember("results", key, pairs := tuple(similar_pairs(sources, skeletons)))
    return tuple(replace(pair, a=keys[pair.a], b=keys[pair.b]) for pair in pairs)


def _unique(path: Path, paths: Sequence[Path]) -> str:
    return path.name if sum(other.name == path.name for other in paths) == 1 else str(path)


def _gone(earlier: Sequence[Student], students: Sequence[Student]) -> Iterator[Attention]:
    here = {key for student in students for key in (student.key, student.listed_as, student.team_key)}
    if names := ", ".join(student.label for student in earlier if student.key not in here):
        yield Attention(Message("gradebook.gone", names=names))
