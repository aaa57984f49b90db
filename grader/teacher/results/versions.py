"""Grades the versions that the students have handed in, and says which of them counts."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.core.digest import digest
from grader.core.formats.numbers import number
from grader.core.message import Message
from grader.core.program import Place, Program
from grader.core.result import ExerciseResult, Feedback, Note, Result
from grader.course.loading import Course
from grader.teacher.gradebook.model import Attention, HandIn, HandInState, Student
from grader.teacher.gradebook.plan import Plan
from grader.teacher.gradebook.totals import automatic
from grader.teacher.hand_ins.given import GivenSolutions
from grader.teacher.hand_ins.history import History
from grader.teacher.hand_ins.version import Version
from grader.teacher.results.gathering import Gathered

Grade = Callable[[Sequence[Program]], Sequence[Result]]


class Versions:
    """`given` is what the class's handout gives, and `noted` what any material does.

    `known` are points from earlier runs, by the code's digest.
    """

    def __init__(
        self,
        gathered: Gathered,
        course: Course,
        plan: Plan,
        given: Collection[str],
        noted: Collection[str],
        known: Mapping[str, float],
    ) -> None:
        self._gathered, self._histories = gathered, gathered.histories
        self._tasks = {task.name: task for task in plan.tasks}
        self._programs = {v: p for h in self._histories.values() for v in h.versions if (p := h.program(v))}
        self._codes = {version: digest(program) for version, program in self._programs.items()}
        self._results: dict[Version, Result] = {}
        solutions = GivenSolutions(course, set(given) - self._tasks.keys())
        self._given = {version: solutions.in_program(program) for version, program in self._programs.items()}
        self._striking: set[Version] = set()  # like the model solution, which is not known to be out
        released, in_question = {*noted, *self.given}, set[Version]()
        for version, program in self._programs.items():
            same = solutions.word_for_word(program)
            self._given[version] = list(dict.fromkeys([*self._given[version], *solutions.taken(same, released)]))
            rest = [name for name in same if name in self._tasks and name not in self._given[version]]
            if solutions.is_striking(rest, self._tasks):
                self._striking.add(version)
            if solutions.taken(same, same):  # its points hang on what is known to be released
                in_question.add(version)
        self._points = {v: known[code] for v, code in self._codes.items() if code in known and v not in in_question}
        self._not_theirs = {
            version: [name for name in (*self._given[version], *solutions.left_open(program)) if name in self._tasks]
            for version, program in self._programs.items()
        }

    @property
    def given(self) -> set[str]:
        """The exercises whose given solution is in anyone's file."""
        return {name for names in self._given.values() for name in names}

    def grade(self, grade: Grade) -> dict[str, Result]:
        """By the histories' keys. Of a version that does not count, only the points are needed."""
        histories = self._histories.values()
        unknown = (version for history in histories for version in history.with_code if version not in self._points)
        self._grade(grade, [*(v for h in histories for v in self._needed(h, h.latest)), *unknown])
        counted = {key: self._counted(history) for key, history in self._histories.items()}
        self._grade(grade, [v for key, version in counted.items() for v in self._needed(self._histories[key], version)])
        self._gathered.count(counted)
        return {key: self._result(self._histories[key], v) for key, v in counted.items() if v in self._programs}

    def _needed(self, history: History, version: Version) -> list[Version]:
        return [version, *(_before(history, version) if self._not_theirs.get(version) else ())]

    def _grade(self, grade: Grade, versions: Iterable[Version]) -> None:
        new = [
            version for version in dict.fromkeys(versions) if version in self._programs and version not in self._results
        ]
        for version, result in zip(new, grade([self._programs[v] for v in new]) if new else (), strict=True):
            given = self._given[version]
            exercises = tuple(_without_points(e) if e.name in given else e for e in result.exercises)
            self._results[version] = replace(result, exercises=exercises)
            if not result.has_grader_error:
                self._points[version] = float(sum(automatic(e, self._tasks[e.name]) or 0 for e in exercises))

    def _counted(self, history: History) -> Version:
        if history.pinned or not history.in_time:
            return history.latest
        newest_first = history.in_time[::-1]
        if history.wants_the_best:
            return max(newest_first, key=lambda version: self._points.get(version, 0))
        return next(filter(self._has_own_work, newest_first), history.latest)

    def _has_own_work(self, version: Version) -> bool:
        """Only a later week's file is ever taken to have none."""
        return not self._not_theirs[version] or any(e.status != "not-started" for e in self._results[version].exercises)

    def _result(self, history: History, counted: Version) -> Result:
        """An exercise that is not the student's own in this version is taken from the last one in which it was."""
        result, taken, notes = self._results[counted], dict[str, ExerciseResult](), []
        for earlier in _before(history, counted)[::-1] if self._not_theirs[counted] else ():
            wanted = set(self._not_theirs[counted]) - taken.keys()
            own = [e for e in self._results[earlier].exercises if e.name in wanted and e.status != "not-started"]
            taken |= {exercise.name: _from_file(exercise, earlier.day) for exercise in own}
            notes += (
                [Message("hand_ins.from_earlier", names=_names(e.name for e in own), day=earlier.day)] if own else []
            )
        if given := self._counted_and_given(counted):
            notes.insert(0, Message("hand_ins.given", names=_names(given)))
        if counted is not (last := history.in_time or [counted])[-1]:
            why = "chosen" if history.pinned else "best" if history.wants_the_best else "next_week"
            notes.insert(0, Message(f"hand_ins.counts.{why}", day=counted.day, last=last[-1].day))
        exercises = tuple(taken.get(exercise.name, exercise) for exercise in result.exercises)
        return replace(result, exercises=exercises, notes=(*map(Note, notes), *result.notes))

    def _counted_and_given(self, version: Version) -> list[str]:
        return [name for name in self._given.get(version, ()) if name in self._tasks]

    def remarks(self, students: Sequence[Student]) -> Iterator[Attention]:
        with_given: list[str] = []
        striking: list[str] = []
        for student in students:
            if history := self._histories.get(key := student.team_key or student.key):
                counted = self._gathered.counted[key]
                with_given += [student.key] if self._counted_and_given(history.latest) else []
                striking += [student.key] * (counted in self._striking)
                yield from (Attention(said, (student.key,)) for said in self._about_points(history, counted))
        if with_given:
            yield Attention(Message("hand_ins.has_given"), tuple(with_given))
        if striking:
            yield Attention(Message("hand_ins.like_the_model"), tuple(striking))

    def _about_points(self, history: History, counted: Version) -> Iterator[Message]:
        def points(version: Version) -> str:
            return number(Fraction(self._points.get(version, 0)))

        best = max(history.in_time, key=lambda version: self._points.get(version, 0), default=counted)
        is_free = not history.decision and not self._not_theirs.get(counted)
        if is_free and self._points.get(best, 0) > self._points.get(counted, float("inf")):
            yield Message("hand_ins.earlier_is_better", best=points(best), points=points(counted), day=best.day)
        for later in [version for version in history.with_code if version.is_later][-1:]:
            if later is not counted:
                yield Message("hand_ins.after_the_deadline", later=points(later), points=points(counted))

    def hand_ins(self) -> Iterator[HandIn]:
        for version in self._gathered.versions:
            work, key = version.work, version.owner.key if version.owner else ""
            has_code = key in self._histories and version in self._histories[key].with_code
            yield HandIn(
                version.id,
                tuple(drop.number for drop in version.drops),
                version.time,
                version.shown_name,
                version.files,
                self._state(version, key, has_code),
                key,
                self._codes[version] if has_code else "",
                self._points.get(version) if has_code else None,
                None if key else version.why,
                () if key else tuple(owner.key for owner in version.candidates),
                work.late,
                commit=work.commit,
            )

    def _state(self, version: Version, key: str, has_code: bool) -> HandInState:
        if version.is_aside or not key:
            return "aside" if version.is_aside else "waiting"
        if has_code and self._gathered.counted[key] is not version:
            return "later" if version.is_later else "earlier"
        return "counts" if has_code else "adds"


def _before(history: History, version: Version) -> list[Version]:
    return history.with_code[: history.with_code.index(version)]


def _names(names: Iterable[str]) -> str:
    return ", ".join(names)


def _without_points(exercise: ExerciseResult) -> ExerciseResult:
    return ExerciseResult(exercise.name, exercise.unit, "not-started", 0, exercise.max_points, (), exercise.place)


def _from_file(exercise: ExerciseResult, day: str) -> ExerciseResult:
    """Its lines are not those of the file that the page lists."""

    def moved(place: Place) -> Place:
        return replace(place, file=f"{place.file} ({day})")

    def told(feedback: Feedback) -> Feedback:
        return replace(
            feedback, place=feedback.place and moved(feedback.place), frames=tuple(map(moved, feedback.frames))
        )

    return replace(
        exercise,
        checks=tuple(replace(check, feedback=check.feedback and told(check.feedback)) for check in exercise.checks),
        place=exercise.place and moved(exercise.place),
        growth_place=exercise.growth_place and moved(exercise.growth_place),
        mend=exercise.mend and replace(exercise.mend, place=moved(exercise.mend.place)),
    )
