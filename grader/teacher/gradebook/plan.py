"""What counts in this run, and for how many points."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.folder.proofs import proofs_for
from grader.course.loading import Course
from grader.teacher.gradebook.model import OVERALL, Task
from grader.teacher.gradebook.rules.settings import Settings, nearest

_ALL_PROOFS = "proofs"


@dataclass(frozen=True)
class Plan:
    tasks: tuple[Task, ...]
    overall: Task  # out of the whole assignment, whatever `--only` says
    is_partial: bool  # `--only` chose something else than the assignment
    left_out: tuple[str, ...]

    @property
    def weights(self) -> str:
        """A digest of the exercises and their points."""
        return digest([task for task in self.tasks if not task.by_hand])

    @property
    def only(self) -> tuple[str, ...]:
        return tuple(f"exercise:{task.name}" for task in self.tasks if not task.by_hand)


def course_tasks(course: Course) -> list[Task]:
    exercises = (Task(exercise.name, Fraction(exercise.max_points)) for exercise in course.exercises)
    proofs = proofs_for(course.exercises, "en", course)
    return [*exercises, *(Task(proof.name, Fraction(proof.max_points), True, True) for proof in proofs)]


def make_plan(course: Course, settings: Settings, only: Sequence[str] | None, assignment: Sequence[str] = ()) -> Plan:
    """The `assignment` counts where the settings do not say what does. `only` is a look at some of it."""
    tasks, own = _with_points(course_tasks(course), settings), _own_tasks(course, settings)
    try:
        counted = (*_chosen(tasks, course, settings.exercises or assignment), *own)
    except UsageError as error:
        raise settings.error("settings.in_exercises", problem=error.message) from error
    chosen = (*_chosen(tasks, course, only), *own) if only else counted
    overall = Task(OVERALL, sum((task.max_points for task in counted), Fraction(0)))
    return Plan(chosen, overall, chosen != counted, tuple(task.name for task in tasks if task not in chosen))


def _own_tasks(course: Course, settings: Settings) -> list[Task]:
    taken = {OVERALL, "", *(task.name.casefold() for task in course_tasks(course))}
    for name in settings.by_hand:
        if name.casefold() in taken or name != " ".join(name.split()) or not name.isprintable():
            raise settings.error("settings.name_taken", name=name)
        taken.add(name.casefold())
    return [Task(name, points, by_hand=True) for name, points in settings.by_hand.items() if points]


def _with_points(tasks: Sequence[Task], settings: Settings) -> list[Task]:
    names = [task.name for task in tasks]
    points = {name.casefold(): value for name, value in settings.points.items()}
    for name in settings.points:
        if name.casefold() not in map(str.casefold, names):
            raise settings.error("settings.no_task", name=name, advice=nearest(name, names))
    return [replace(task, max_points=points.get(task.name.casefold(), task.max_points)) for task in tasks]


def _chosen(tasks: Sequence[Task], course: Course, names: Sequence[str]) -> tuple[Task, ...]:
    """A unit brings its proofs with it; a single exercise does not."""
    asked = {name.casefold() for name in names}
    proof_names = {task.name for task in tasks if task.is_proof}
    named_proofs = {name for name in proof_names if asked & {name.casefold(), _ALL_PROOFS}}
    rest = [name for name in names if name.casefold() not in {_ALL_PROOFS, *map(str.casefold, proof_names)}]
    exercises = course.select(rest) if rest or not names else ()
    whole_units = (exercise for exercise in exercises if not names or exercise.unit.casefold() in asked)
    wanted = (
        {exercise.name for exercise in exercises}
        | named_proofs
        | {p.name for p in proofs_for(whole_units, "en", course)}
    )
    chosen = tuple(task for task in tasks if task.name in wanted and (task.max_points or not task.is_proof))
    if not exercises or not any(task.max_points for task in chosen):
        raise UsageError(Message("settings.nothing_counts"))
    return chosen
