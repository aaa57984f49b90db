"""The checks that the units on graphs and searching share: the first two, and those that close each exercise."""

from grader.course import Answer, Call, Cases, Check, Exercise, Finding, Message
from grader.course.exercise import Rule
from grader.mazes.drawing.picture import Picture
from grader.mazes.reading import maze_of, shown


def add_closing_checks(
    exercise: Exercise, rule: Rule, again: Cases, large: Cases | None = None, **corners: tuple[Cases, Rule]
) -> None:
    """They wait for the checks on ordinary cases, but not for each other. Each corner has a check of its own."""
    exercise.niche = _is_oblong  # swapped sides
    central = [check for check in exercise.checks if check.kind in ("basic", "idea", "algorithm")]
    asked = list(dict.fromkeys(cases for check in exercise.checks if not check.is_sample for cases in check.cases))

    def unchanged(call: Call, answer: Answer) -> Finding | None:
        return _walls_changed(call, answer) or _argument_changed(exercise, call, answer)

    exercise.check(asked, after=central, kind="detail")(unchanged)
    exercise.check(again, after=central, name="again", kind="detail", repeats=True)(rule)
    for name, (cases, own_rule) in corners.items():
        exercise.check(cases, after=central, name=name, kind="corner")(own_rule)
    if large:
        exercise.check(large, after=central, name="large", kind="corner", growth=True)(rule)


def add_first_checks(exercise: Exercise, name: str, cases: Cases, rule: Rule) -> Check:
    """The easiest check, which earns nothing itself, and the one that takes the blame for a fault of form."""
    first = exercise.check(cases, points=0, name=name)(rule)
    exercise.check(cases, after=first, name="form", kind="form")(rule)
    return first


def _is_oblong(call: Call) -> bool:
    return maze_of(call).width != maze_of(call).height


def _walls_changed(call: Call, answer: Answer) -> Finding | None:
    before, after = maze_of(call), answer.maze
    if after == before:
        return None
    if after is None:
        return Finding("answer.walls_wrecked")
    changed = sorted(set(before.edges()) ^ set(after.edges()))
    pictures = [Picture(before, Message("answer.before")), Picture(after, Message("answer.after"), bad_steps=changed)]
    return Finding("answer.walls_changed", pictures=pictures)


def _argument_changed(exercise: Exercise, call: Call, answer: Answer) -> Finding | None:
    for position, after in answer.changed_args.items():
        name, before = exercise.params[position], call.args[position]
        return Finding("answer.argument_changed", name=name, before=before, after=shown(after))
    return None
