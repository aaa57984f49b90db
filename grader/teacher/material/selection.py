"""Which exercises a handout has, and in what role."""

from collections.abc import Sequence
from dataclasses import dataclass

from grader.core.imports import imported
from grader.core.texts import Texts
from grader.course.exercise import Exercise
from grader.course.loading import Course


@dataclass(frozen=True)
class Selection:
    course: Course
    chosen: tuple[Exercise, ...]
    given: tuple[Exercise, ...] = ()  # they stand solved, and carry no points

    @classmethod
    def of(cls, course: Course, only: Sequence[str] = (), given: Sequence[str] = ()) -> "Selection":
        """From the names in `--only` and `--given`."""
        return cls(course, course.select(only), course.select(given) if given else ())

    @property
    def is_model_solution(self) -> bool:
        return all(exercise in self.given for exercise in self.chosen)

    @property
    def counted(self) -> tuple[Exercise, ...]:
        """What the handout's grader checks. In a model solution, that shows that it passes."""
        return tuple(exercise for exercise in self.chosen if self.is_model_solution or exercise not in self.given)

    @property
    def earlier(self) -> tuple[Exercise, ...]:
        """Stubs that do not count, for what a student has written before and may build on."""
        exercises, present = self.course.exercises, {*self.chosen, *self.given}
        return tuple(
            exercise
            for position, exercise in enumerate(exercises)
            if exercise not in present
            and any(_builds_on(later, exercise) for later in exercises[position:] if later in present)
        )

    @property
    def shown(self) -> tuple[Exercise, ...]:
        wanted = {*self.chosen, *self.given, *self.earlier}
        return tuple(exercise for exercise in self.course.exercises if exercise in wanted)

    @property
    def only(self) -> tuple[str, ...]:
        """Names for `counted`. A teacher's are named one by one, so that an install without them says so."""
        if self.counted == self.course.exercises and not self.course.folder:
            return ()
        units = dict.fromkeys(exercise.unit for exercise in self.counted)
        if not self.course.folder and self.course.select(tuple(units)) == self.counted:
            return tuple(units)
        return tuple(f"exercise:{exercise.name}" for exercise in self.counted)

    @property
    def has_class(self) -> bool:
        """Whether the course's object is in it."""
        return any(exercise.method for exercise in (*self.chosen, *self.given))

    @property
    def speaks_for_the_course(self) -> bool:
        """False for a teacher's plain functions beside the built-in course, whose words do not fit them."""
        return self.course.stands_alone or self.has_class

    def texts(self, lang: str) -> Texts:
        return Texts(lang, self.course.texts[not self.speaks_for_the_course :], self.course.is_exam)

    def title(self, lang: str) -> str:
        return self.course.title(lang) if self.speaks_for_the_course else self.texts(lang)("skeleton.title")


def _builds_on(later: Exercise, earlier: Exercise) -> bool:
    if earlier.method or not earlier.callee:
        return earlier.method and later.method
    files = [exercise.solution and exercise.solution.file for exercise in (later, earlier)]
    if files[0] and files[1] and files[1].path.stem in imported("", files[0].text):
        return True
    return earlier.unit != later.unit or files[0] is files[1]
