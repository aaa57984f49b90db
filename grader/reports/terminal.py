"""A result for the terminal. The layout is ASCII, and colour adds nothing that the words do not say."""

import os
import re
import sys
import textwrap
from itertools import groupby

from grader.core.result import CheckResult, ExerciseResult, Result
from grader.core.texts import printable
from grader.course import GIVEN
from grader.reports.advice import Advice, OpenProofs, after_passing, on_failure
from grader.reports.wording import Wording, pieces

WIDTH = 80
_MOST_REPLAY_LINES = 24
_GLUE = "\0"  # a space at which no line may break
_HEADINGS = {"not-started": "report.next", "grader-error": "report.not_graded"}
_COLOURS = {"passed": "32", "failed": "31", "grader-error": "35", "not-started": "2", "skipped": "2", "title": "1"}


def wants_colour() -> bool:
    # The old Windows console prints the codes as they are; the newer terminals announce themselves.
    is_able = os.name != "nt" or "WT_SESSION" in os.environ or "TERM_PROGRAM" in os.environ
    return sys.stdout.isatty() and is_able and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def report(result: Result, words: Wording, colour: bool = False) -> str:
    """All but hints and suggestions."""
    return _joined(
        broken_given(result, words, colour),
        overview(result, words, colour),
        notes(result, words, besides=result.next_step),
        next_step(result, words, colour),
    )


def broken_given(result: Result, words: Wording, colour: bool = False) -> str:
    said = (paragraph(words("report.given_first", method=method.name)) for method in result.broken_given[:1])
    return "".join(_painted(text, "failed", colour) for text in said)


def overview(result: Result, words: Wording, colour: bool = False) -> str:
    """Points by unit and exercise."""
    lines = [_painted(words.total(result), "title", colour)]
    for unit, members in groupby(result.exercises, key=lambda exercise: exercise.unit):
        exercises = list(members)
        points = _points(words, sum(e.points for e in exercises), sum(e.max_points for e in exercises))
        lines += ["", _painted(f"{words.unit(unit):<20}{points}".rstrip(), "title", colour)]
        lines += [exercise_line(exercise, words, colour) for exercise in exercises]
    return "\n".join(lines)


def exercise_line(exercise: ExerciseResult, words: Wording, colour: bool = False) -> str:
    status = words.outcome(exercise)
    line = f"  {exercise.name:<18}{_points(words, exercise.points, exercise.max_points)}  "
    if exercise.status == "failed" and not exercise.follows_from and (problem := exercise.first_problem):
        room = max(WIDTH - len(line + status) - 3, 20)
        title = textwrap.shorten(_glued(words.title(exercise, problem)), room, placeholder="...")
        status += f' "{title}"'.replace(_GLUE, " ")
    return line + _painted(
        status, "skipped" if exercise.follows_from or exercise.is_unchecked else exercise.status, colour
    )


def notes(result: Result, words: Wording, besides: ExerciseResult | None = None) -> str:
    return "\n".join(paragraph(words.note(note), "* ") for note in words.notes(result, besides))


def suggestions(result: Result, words: Wording, open_proofs: OpenProofs) -> str:
    return _joined(*(_advice(advice, result.file) for advice in after_passing(result, words, open_proofs)))


def next_step(result: Result, words: Wording, colour: bool = False) -> str:
    """The one thing to do next."""
    exercise = result.next_step
    if exercise is None or (problem := exercise.first_problem) is None:
        return _painted(words("report.all_passed"), "passed", colour)
    name = ", ".join(exercise.follows_from) or exercise.name
    heading = words(_HEADINGS.get(exercise.status, "report.fix_first"), exercise=name)
    heading = _painted(f"{heading}\n{'=' * len(heading)}", "title", colour)
    if exercise.follows_from:
        causes = ",".join(f"exercise:{cause}" for cause in exercise.follows_from)
        pointer = Advice(words("report.check_cause"), f"grader check {{file}} --only {causes}")
        is_placed = problem.feedback and words.diagnosis(exercise, problem.feedback)
        ending = "" if is_placed else _advice(pointer, result.file)
        return _joined(heading, reason(exercise, words), explanation(exercise, problem, words), ending)
    if exercise.status == "failed" and len(exercise.checks) > 1:
        heading += "\n" + _checks(exercise, words, colour)
    play = on_failure(exercise, words)
    return _joined(
        heading,
        reason(exercise, words),
        explanation(exercise, problem, words),
        _advice(play, result.file) if play else "",
    )


def reason(exercise: ExerciseResult, words: Wording) -> str:
    """Why it has this many points."""
    return paragraph(words.reason(exercise))


def hints(exercise: ExerciseResult, words: Wording, count: int, shown: int = 0) -> str:
    """The first `count` hints, without those `shown` already."""
    if words.is_exam:
        return words("exam.no_hints") if count else ""
    numbered = list(enumerate(_hints_for(exercise, words), 1))[shown:count]
    return _joined(*(paragraph(words("report.hint", number=number) + f" {hint}") for number, hint in numbered))


def has_line(exercise: ExerciseResult, words: Wording) -> bool:
    """Whether it makes sense to look for the line of its slip."""
    return exercise.status == "failed" and exercise.unit != GIVEN and not (exercise.follows_from or words.is_exam)


def has_more_hints(exercise: ExerciseResult, words: Wording, count: int) -> bool:
    return count < max(len(_hints_for(exercise, words)), has_line(exercise, words))


def offer_of_hints(exercise: ExerciseResult, words: Wording, count: int, colour: bool = False) -> str:
    key = "report.first_hint" if has_line(exercise, words) and not count else "report.more_hints"
    offer = _painted(paragraph(words(key, number=count + 1)), "skipped", colour)
    return offer if has_more_hints(exercise, words, count) else ""


def line_of_slip(exercise: ExerciseResult, words: Wording) -> str:
    """Where the slip is, and never how to mend it."""
    if exercise.mend is None:
        return paragraph(words("report.no_line", exercise=exercise.name))
    return f"{paragraph(words('report.line', exercise=exercise.name))}\n  {words.quoted(exercise.mend.place)}"


def explanation(exercise: ExerciseResult, check: CheckResult, words: Wording) -> str:
    """One failure in plain text."""
    feedback = check.feedback
    if feedback is None:
        return ""
    parts = [paragraph(words.follow_on(exercise))]
    if "\n" in feedback.call:
        parts.append(f"{words('suite.calls')}\n{_indented(feedback.call, '    ')}")
    elif feedback.call:
        after = f"\n{words('report.after_calls')}" if len(feedback.case) > 1 else ""
        parts.append(paragraph(words("report.call", call=feedback.call)) + after)
    parts.append(paragraph(words.say(feedback.finding)))
    places = [words.quoted(place) for place in words.places(exercise, feedback)]
    places[1:] = [words("report.called_from") + f" {place}" for place in places[1:]]
    parts.append("\n".join(f"  {place}" for place in places))
    if test := feedback.test_line:
        parts.append(f"{words('suite.line', file=test.file, line=test.line)}\n{_indented(test.code, '    ')}")
    if feedback.values:
        parts.append("\n".join([words("report.values"), *(paragraph(words.say(v), "  - ") for v in feedback.values)]))
    if pictures := feedback.finding.pictures:
        parts.append(pictures[0].as_text(pictures, words, WIDTH).rstrip("\n"))
    parts += [paragraph(f"{heading} {text}") for heading, text in words.causes(exercise, feedback).items()]
    if place := words.cause_place(exercise, feedback):
        parts.append(f"  {words.quoted(place)}")
    if feedback.printed:
        parts.append(f"{words('report.printed')}\n{_indented(feedback.printed, '  | ')}")
    if feedback.replay and feedback.replay.count("\n") <= _MOST_REPLAY_LINES:
        parts.append(f"{paragraph(words('report.replay'))}\n\n{_indented(feedback.replay.rstrip(), '    ')}")
    elif feedback.replay:
        command = f"grader check --only exercise:{exercise.name} --format replay"
        parts.append(_advice(Advice(words("report.long_replay"), command), ""))
    return _joined(*parts)


def paragraph(text: str, bullet: str = "") -> str:
    lines = textwrap.fill(
        _glued(text), WIDTH, initial_indent=bullet, subsequent_indent=" " * len(bullet), break_on_hyphens=False
    )
    return lines.replace(_GLUE, " ")


def _glued(text: str) -> str:
    """Short pieces of code stay on one line."""
    text = re.sub("`[^`]*`", lambda code: code[0].replace(" ", _GLUE) if len(code[0]) <= WIDTH // 2 else code[0], text)
    return "".join(piece.replace(" ", _GLUE) if i % 2 else piece for i, piece in enumerate(pieces(text)))


def _hints_for(exercise: ExerciseResult, words: Wording) -> list[str]:
    return [] if exercise.status == "grader-error" or exercise.follows_from else words.hints(exercise)


def _advice(advice: Advice, file: str) -> str:
    """A command is never wrapped, so that it can be copied."""
    command = [_indented(advice.command.replace("{file}", _for_a_shell(file)), "    ")] if advice.command else []
    return "\n".join([paragraph(advice.text), *command, *(paragraph(item, "  - ") for item in advice.checklist)])


def _for_a_shell(file: str) -> str:
    """Double quotes work in cmd, PowerShell and sh alike. A name that is unsafe even in them is left to the student."""
    if re.fullmatch(r"\w[\w./-]*", file):
        return file
    return "FILE" if re.search(r'["$`%!\\]', file) else f'"./{file}"' if file.startswith("-") else f'"{file}"'


def _checks(exercise: ExerciseResult, words: Wording, colour: bool) -> str:
    tried = words.listed(exercise)
    lines, room = [], max(len(words.status(check.status)) for check in tried)
    has_points = any(words.shows_points(exercise, check) for check in tried)
    for check in tried:
        status, points = f"  {words.status(check.status):<{room}}", _points(words, check.points, check.max_points)
        if not words.shows_points(exercise, check):
            points = " " * len(points) * has_points
        line = paragraph(words.title(exercise, check), f"{status}{points}  ")
        lines.append(_painted(status, check.status, colour) + line.removeprefix(status))
    if overlooked := words.overlooks(exercise):
        lines.append(_painted(paragraph(overlooked, "  "), "skipped", colour))
    if skipped := sum(check.status == "skipped" for check in exercise.checks):
        lines.append(_painted(paragraph(words.skipped(skipped), "  "), "skipped", colour))
    return "\n".join(lines)


def _points(words: Wording, points: float, max_points: int) -> str:
    return "" if words.is_exam else f"{words.points(points):>5}/{max_points:<3}"


def _joined(*parts: str) -> str:
    return "\n\n".join(part for part in parts if part)


def _indented(text: str, margin: str) -> str:
    return "\n".join(margin + printable(line) for line in text.split("\n"))


def _painted(text: str, kind: str, colour: bool) -> str:
    return f"\033[{_COLOURS[kind]}m{text}\033[0m" if colour else text
