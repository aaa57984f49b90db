"""A call to step through, as the element `<code-stepper>`. A page brings `SCRIPTS` and `STYLES` once.

A course adds a picture through the hook `stepper_drawing(exercise, call, steps, texts)`, which gives HTML.
In it, an element with `data-steps="3 8"` is seen from step 3 until before step 8.
"""

import json
import re
from functools import cache
from html import escape
from typing import Any

from grader.core.call import Answer, Case
from grader.core.install.package import WEB
from grader.core.program import Program
from grader.core.recording import Step, written
from grader.core.source import Index
from grader.core.texts import brief, printable
from grader.course.exercise import Exercise
from grader.judge.replay import call_text
from grader.reports.stepper.listing import listing_html
from grader.reports.stepper.pen import pen_data
from grader.reports.wording import Wording
from grader.sandbox.recording import Recording, record
from grader.sandbox.runner import Runner

SCRIPTS = [WEB / "feedback" / "turtle.js", WEB / "feedback" / "stepper.js"]
STYLES = [WEB / "feedback" / "stepper.css"]

_LONGEST_VALUE = 400
_BUTTONS = {"first": "|&lsaquo;", "back": "&lsaquo;", "forward": "&rsaquo;", "over": "&darr;", "last": "&rsaquo;|"}


def stepper_html(runner: Runner, exercise: Exercise, case: Case, words: Wording, with_code: bool = True) -> str:
    """The case's last call. Without the code, the page marks the line itself, at each event `step-line`."""
    recording = record(runner, exercise, case)
    if not (steps := recording.steps):
        return f"<p>{escape(words('stepper.nothing'))}</p>"
    draw = words.course.hook("stepper_drawing")
    drawing = draw(exercise, case[-1], steps, words) if draw else ""
    if pen := pen_data(recording):
        drawing = f'<turtle-canvas role="img" aria-label="{escape(words("stepper.drawing"))}"></turtle-canvas>'
    shown = _data(recording, runner.program, exercise, words) | {"pen": pen}
    data = json.dumps(shown, separators=(",", ":")).replace("<", "\\u003c")
    label = {name: escape(words(f"stepper.{name}")) for name in (*_BUTTONS, "title", "step", "printed", "keys", "code")}
    buttons = "".join(
        f'<button type="button" data-go="{name}" aria-label="{label[name]}" title="{label[name]}">{sign}</button>'
        for name, sign in _BUTTONS.items()
    )
    listing = listing_html(steps, runner.program) if with_code else ""
    return (
        f'<code-stepper tabindex="0" role="group" aria-label="{label["title"]}">'
        f'<script type="application/json">{data}</script>'
        f'<p class="call"><code>{escape(_clipped(printable(call_text(exercise, case[-1]))))}</code></p>'
        f'<div class="controls">{buttons}<input type="range" min="0" max="{len(steps) - 1}" value="0" '
        f'aria-label="{label["step"]}"><span class="position"></span></div>'
        '<p class="said" aria-live="polite"></p><div class="panes">'
        + (listing and f'<div class="listing" role="group" aria-label="{label["code"]}">{listing}</div>')
        + (drawing and f'<div class="picture">{drawing}</div>')
        + '<div class="state"><p class="calls"></p><dl></dl>'
        f'<div class="printed" hidden><p>{label["printed"]}</p><pre></pre></div></div></div>'
        f'<p class="keys">{label["keys"]}</p></code-stepper>'
    )


def _data(recording: Recording, program: Program, exercise: Exercise, words: Wording) -> dict[str, Any]:
    """As `stepper.js` reads it. Most texts come again and again, so steps name them by number."""
    numbers: dict[str, int] = {}
    indexes = cache(lambda module: Index(program.modules.get(module, program.source)))

    def number(text: str) -> int:
        return numbers.setdefault(text, len(numbers))

    @cache
    def hidden(module: str, line: int) -> set[str]:
        """What the course's object is made of would crowd out the rest, so it is listed only where it is used."""
        around = indexes(module).at(line)
        named = re.findall(r"\w+", indexes(module).body(around)) if around else ()
        return {f"self.{name}" for name in exercise.subject.attributes if name not in named}

    @cache
    def said(kind: str, module: str, line: int, function: str) -> str:
        place = program.place(line, module)
        return words(f"stepper.at.{kind}", place=words.place(place), code=place.code, function=function)

    steps, printed = [], ""
    for step in recording.steps:
        printed += step.printed
        earlier = step.before.variables if step.before else {}
        variables = [
            (number(printable(name)), number(_clipped(written(value))), earlier.get(name, ...) is not value)
            for name, value in step.variables.items()
            if name not in hidden(step.module, step.line)
        ]
        where = [number(step.module), step.line, step.depth, number(_calls(step))]
        steps.append([*where, number(said(step.kind, step.module, step.line, step.function)), len(printed), variables])
    ending = _ending(recording, exercise, words)
    return {"texts": list(numbers), "steps": steps, "printed": printable(printed, keep="\n\t"), "ending": ending}


def _calls(step: Step) -> str:
    """The innermost functions that are running."""
    names, outer = [step.function], step.caller
    while outer and len(names) < 3:
        names, outer = [outer.function, *names], outer.caller
    return printable(" › ".join([f"... ({step.depth - len(names)})"] * (step.depth > len(names)) + names))


def _ending(recording: Recording, exercise: Exercise, words: Wording) -> str:
    outcome = recording.outcome
    if isinstance(outcome, Answer):
        end = words(
            "stepper.end.returned" if exercise.result == "value" else "stepper.end.done", value=brief(outcome.value)
        )
    elif outcome.kind == "Unreadable":
        end = words("stepper.end.unreadable")
    else:
        end = words(
            "stepper.end.stopped" if outcome.stopped else "stepper.end.raised", error=outcome.kind, text=outcome.text
        )
    if not recording.is_cut:
        return end
    return f"{words('stepper.gap' if recording.steps[-1].kind == 'raise' else 'stepper.cut')} {end}"


def _clipped(text: str) -> str:
    """Both ends stay, since that is where a list grows and shrinks."""
    if len(text) <= _LONGEST_VALUE:
        return text
    head, tail = text[: _LONGEST_VALUE // 2], text[-_LONGEST_VALUE // 2 :]
    return f"{head[: head.rfind('), ') + 2] if '), ' in head else head} ... {tail.split('), ', 1)[-1]}"
