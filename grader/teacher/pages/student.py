"""What a student's page shows. It is made from their own entry and the scale alone."""

from collections.abc import Hashable
from fractions import Fraction
from functools import cache
from typing import Any

from markupsafe import Markup

from grader.core.program import Place
from grader.core.result import ExerciseResult, Result
from grader.reports.pages.feedback import Row, by_unit
from grader.reports.pages.rendering import render, shown
from grader.reports.wording import Wording
from grader.teacher.gradebook.mistakes import Fault, faults
from grader.teacher.gradebook.model import OVERALL, Entry, Gradebook, Score
from grader.teacher.gradebook.rules.scales import Scale
from grader.teacher.pages.listing import Listing
from grader.teacher.pages.scores import state_of_score

_GAP = Markup("<!-- gap -->")

Frames = dict[Hashable, list[Markup]]
"""Exercises' cards, each in two halves, between which a page can add something."""


def values(entry: Entry, book: Gradebook, words: Wording, common: Frames) -> dict[str, Any]:
    """`common` keeps the cards that are the same for everyone."""
    result = entry.result or Result("", ())
    graded = {exercise.name: exercise for exercise in result.exercises}
    rows = [_row(graded[name], score) for name, score in entry.scores.items() if name in graded]
    found = faults(result)
    spread = {fault.exercise.name: [e.name for e in (*fault.sharers, *fault.followers)] for fault in found}
    groups: dict[str, list[Row]] = {"passed": [], "not-started": [], "": []}
    for row in rows:
        is_plain = not (row.comment or row.automatic or entry.scores[row.exercise.name].mark.excused)
        groups.get(row.exercise.status if is_plain else "", groups[""]).append(row)
    listing = Listing(entry.student.program, _remarks(result, found, words))
    anchor = listing.anchor if entry.student.program else lambda place: "totals"
    own: Frames = {}

    def frame(row: Row, is_open: bool) -> list[Markup]:
        exercise = row.exercise
        is_common = not (is_open or exercise.first_problem or exercise.reason or row.comment or row.automatic)
        kept, key = common if is_common else own, (exercise.name, exercise.status, row.points, len(exercise.checks))
        if key not in kept:
            kept[key] = Markup(render("card.html", words, row=row, anchor=anchor, open=is_open, gap=_GAP)).split(_GAP)
        return kept[key]

    return {
        "entry": entry,
        "overall": OVERALL,
        "formula": _formula(entry, book.scale, words),
        "rows": rows,
        "units": by_unit(rows),
        "to_look_at": groups[""],
        "not_started": groups["not-started"],
        "solved": groups["passed"],
        "spread": spread,
        "explained": {e.name for fault in found for e in (*fault.sharers, *(e for e in fault.followers if not e.mend))},
        "ungraded": [score for name, score in entry.scores.items() if name not in graded],
        "instead": _without_own_mark,
        "anchor": anchor,
        "frame": frame,
        "sheets": cache(lambda: list(listing.sheets())),
    }


def _row(exercise: ExerciseResult, score: Score) -> Row:
    automatic = (shown(score.automatic) or "?") if score.set_by_hand else ""
    state = state_of_score(score, exercise) if score.set_by_hand and not score.mark.excused else ""
    points = "–" if score.mark.excused else shown(score.points) or "?"
    return Row(exercise, points, shown(score.task.max_points), "\n".join(score.comments), automatic, state)


def _without_own_mark(score: Score) -> Fraction | None:
    return score.automatic if score.shared.points is None else score.shared.points


def _formula(entry: Entry, scale: Scale, words: Wording) -> str:
    if entry.total is None or entry.share is None:
        return ""
    if words.entry(key := f"page.formula.{scale.kind}"):
        full = entry.out_of * scale.full_at / 100
        text = words(key, points=shown(entry.total), full=shown(full), step=shown(scale.step))
        return text if scale.full_at == 100 else f"{text} {words('page.formula.full_at', percent=shown(scale.full_at))}"
    steps = (
        words("page.formula.step", grade=g, percent=shown(100 * s)) for g, s in reversed(list(scale.starts.items()))
    )
    # Rounded down, so that a share just below a step never reads as having reached it.
    return f"{words('page.formula.steps', percent=shown(Fraction(entry.share * 10_000 // 1, 100)))} {', '.join(steps)}."


def _remarks(result: Result, found: list[Fault], words: Wording) -> dict[Place, list[str]]:
    """What stands below the lines of the listing."""
    remarks = [(note.place, words.say(note.message)) for note in result.notes]
    remarks += [
        (fault.feedback.met_at, f"{fault.exercise.name}: {words.say(fault.feedback.finding)}") for fault in found
    ]
    remarks += [(e.mend.place, words("page.slip", exercise=e.name)) for e in result.exercises if e.mend]
    by_place: dict[Place, list[str]] = {}
    for place, remark in dict.fromkeys(remarks):
        if place:
            by_place.setdefault(place, []).append(remark)
    return by_place
