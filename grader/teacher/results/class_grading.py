"""From a gathered class to a graded one. Marks play no part here."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import count

from grader.core.digest import digest
from grader.core.options import Options
from grader.core.program import Program
from grader.core.result import Result
from grader.core.texts import LANGUAGES
from grader.course.loading import Course
from grader.host.cache import recall, remember
from grader.host.local_judge import LocalJudge
from grader.host.pool import grade_all
from grader.teacher.gradebook.handed_out import without_points
from grader.teacher.gradebook.model import HandIn, Student
from grader.teacher.gradebook.plan import Plan
from grader.teacher.gradebook.rules.choices import Choices
from grader.teacher.gradebook.similarity import Pair, similar_pairs
from grader.teacher.gradebook.stored.graded import GradedClass
from grader.teacher.material.skeleton import skeleton
from grader.teacher.results.gathering import Gathered
from grader.teacher.results.release import release
from grader.teacher.results.versions import Versions

Progress = Callable[[int, int], object]
"""Is told how many programs are done, and how many there are."""


def graded(
    gathered: Gathered,
    before: GradedClass | None,
    choices: Choices,
    course: Course,
    plan: Plan,
    noted: Collection[str],
    seed: int,
    jobs: int | None,
    progress: Progress,
) -> GradedClass:
    settings, given = choices.settings, without_points(gathered.students, course)
    options = Options(
        choices.course,
        plan.only,
        seed,
        settings.follow_on,
        checks_only=settings.checks_only,
        find_lines=True,
        limits=settings.limits,
    )
    points_basis = digest(course.digest, replace(options, course=None)) + plan.weights
    earlier = before.hand_ins if before else ()
    known = earlier if before and before.points_basis == points_basis else ()
    versions = Versions(
        gathered, course, plan, given, noted, {one.code: one.points for one in known if one.points is not None}
    )
    done, total = count(1), 0

    def meanwhile() -> None:
        alike(gathered.students, course, given, versions.given)
        import_module("grader.teacher.gradebook.marking.sheet_editing")

    def grade(programs: Sequence[Program]) -> list[Result]:
        nonlocal total
        progress(total, total := total + len(programs))
        return grade_all(options, programs, jobs, lambda: progress(next(done), total), meanwhile)

    results = versions.grade(grade)
    students, hand_ins = _with_lateness(gathered, list(versions.hand_ins()), earlier)
    return GradedClass(
        tuple(students),
        {s.key: results[key] for s in students if s.program and (key := s.team_key or s.key) in results},
        seed,
        LocalJudge(options).cases_digest,
        choices.basis,
        alike(students, course, given, versions.given),
        gathered.lists,
        (*gathered.remarks, *versions.remarks(students)),
        given=given,
        hand_ins=tuple(hand_ins),
        points_basis=points_basis,
    )


def _with_lateness(
    gathered: Gathered, hand_ins: Sequence[HandIn], earlier: Sequence[HandIn]
) -> tuple[list[Student], list[HandIn]]:
    """A worksheet says how late the newest submission is. An older one keeps what was said while it was the newest."""
    now, then, students = {one.id: one for one in hand_ins}, {one.id: one for one in earlier}, []
    for student in gathered.students:
        history = gathered.histories.get(key := student.team_key or student.key)
        on_platform = [v for v in history.versions if not v.is_plain and not v.is_later] if history else []
        for version in on_platform:
            said = student if version is on_platform[-1] else then.get(version.id, now[version.id])
            now[version.id] = replace(now[version.id], late=said.late, minutes_late=said.minutes_late)
        if history and (counted := gathered.counted[key]) in on_platform and counted.id in then:
            student = replace(student, late=now[counted.id].late, minutes_late=now[counted.id].minutes_late)
        students.append(student)
    return students, list(now.values())


def alike(
    students: Sequence[Student], course: Course, given: Collection[str], given_to_some: Collection[str] = ()
) -> tuple[Pair, ...]:
    """A team's members have the same files, so one stands for all."""
    authors = {(s.team, "" if s.team else s.key): s for s in reversed(students)}
    code = {student.key: student.program.source for student in authors.values() if student.program}
    keys = {f"{n:09}": key for n, key in enumerate(sorted(code))}  # so that no name reaches the cache
    sources = {number: code[key] for number, key in keys.items()}
    handouts = sorted({tuple(sorted(given)), tuple(sorted({*given, *given_to_some}))})
    basis = digest(release(), course.digest, handouts)
    if (pairs := recall("results", key := digest("alike", basis, sources))) is None:
        if (skeletons := recall("results", basis)) is None:
            solved = ([course[name] for name in names] for names in handouts)
            skeletons = [skeleton(course, course.exercises, lang, some) for some in solved for lang in LANGUAGES]
            remember("results", basis, skeletons)
        remember("results", key, pairs := tuple(similar_pairs(sources, skeletons)))
    return tuple(replace(pair, a=keys[pair.a], b=keys[pair.b]) for pair in pairs)
