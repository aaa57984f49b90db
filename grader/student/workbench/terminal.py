"""Run and the console. The console goes on where a run ended, until the code is changed."""

import os
from collections.abc import Generator, Iterator, Mapping
from contextlib import suppress
from typing import Any

from grader.core.program import Program
from grader.intake.source import program_from
from grader.judge.explaining.syntax import syntax_notes
from grader.reports.wording import Wording
from grader.sandbox import wire
from grader.sandbox.protocol import Sandbox, Stopped
from grader.sandbox.runner import Runner

Happening = dict[str, Any]
_SETTING_UP_STEPS = 10**10


class Terminal:
    """`screen` is the worker's object that shows what is printed, and takes what is typed."""

    def __init__(self, sandbox: Sandbox, words: Wording) -> None:
        self._sandbox, self._words = sandbox, words
        self._instance: Any = None
        self._written: dict[str, str] = {}  # files outlast a run
        self._program: Program | None = None
        self._prelude: str | None = None  # None after a run, whose variables the console then has

    def run(self, files: Mapping[str, str], file: str, screen: Any) -> Iterator[Happening]:
        program, self._instance = _program(files, file), None
        instance = self._loaded(Program(file, ""))
        sources = {"": program.source, **program.modules}
        accident = yield from self._attended(instance, screen, "main", sources=sources, file=file, seed=_seed())
        if not accident or not (accident.stopped or accident.kind == "Unreadable"):
            self._instance, self._program, self._prelude = instance, program, None
        yield self._ending(accident, program, "workbench.run.done" if screen.hasShown else "workbench.run.silent")

    def command(
        self, files: Mapping[str, str], file: str, text: str, afresh: bool, course: str | None, screen: Any
    ) -> Iterator[Happening]:
        """`course` is the state of the course's own panel."""
        program, words = _program(files, file), self._words
        set_up = words.course.hook("workbench_console")
        prelude, remark = set_up(course, words) if set_up and course and not afresh else ("", "")
        is_current = self._instance and program == self._program and self._prelude in (None, prelude)
        if afresh or not is_current:
            key = (
                "workbench.console.changed" if self._instance and program != self._program else "workbench.console.new"
            )
            self._instance = None
            instance = self._loaded(program)
            instance.ask(_SETTING_UP_STEPS, "prepare", prelude=prelude, seed=_seed())
            self._instance, self._program, self._prelude = instance, program, None if afresh else prelude
            if not afresh:
                yield {"remark": f"{words(key, file=file)} {remark}".strip()}
        accident = yield from self._attended(self._instance, screen, "command", text=text)
        if accident and accident.stopped:
            self._instance = None
        yield self._ending(accident, program, "")

    def _loaded(self, program: Program) -> Any:
        instance = Runner(program, self._sandbox).loaded()
        instance.ask(_SETTING_UP_STEPS, "put_files", files=self._written)
        return instance

    def _attended(
        self, instance: Any, screen: Any, operation: str, **values: Any
    ) -> Generator[Happening, None, wire.Accident | None]:
        while True:
            try:
                error = instance.attend(screen, operation, **values)
                with suppress(Stopped):  # they are too large
                    self._written = dict(instance.ask(_SETTING_UP_STEPS, "written"))
                return wire.accident(error) if error else None
            except Stopped as stop:
                if stop.reason != "input":
                    return wire.Accident(stop.reason, stopped=True)
            except wire.MALFORMED:
                return wire.Accident("system", stopped=True)
            yield {"waits": True}

    def _ending(self, accident: wire.Accident | None, program: Program, otherwise: str) -> Happening:
        words = self._words
        if not accident:
            return {"ending": otherwise and words(otherwise), "failed": False, "places": []}
        known = words.entry("workbench.run.ended").get(accident.kind)
        ending = str(known or words("workbench.run.error", error=accident.kind, text=accident.text))
        places = [program.place(line, module, name) for module, line, name in accident.frames]
        if accident.kind == "Unreadable":
            ending = words("workbench.run.error", error="SyntaxError", text=accident.text)
            notes = [note for note in syntax_notes(Runner(program, self._sandbox)) if note.place]
            if note := min(notes, key=lambda note: abs(note.place.line - places[-1].line), default=None):  # type: ignore[union-attr]
                ending, places = words("syntax.in_file", text=note.message.values["text"]), [note.place]  # type: ignore[list-item]
        shown = [
            {"file": place.file, "line": place.line, "label": f"{words.place(place)}: {place.code}"}
            for place in dict.fromkeys(places)
        ]
        return {"ending": ending, "failed": True, "places": shown}


def as_saved(files: Mapping[str, str]) -> dict[str, bytes]:
    """With a byte order mark, so that no other encoding is tried."""
    return {name: text.encode("utf-8-sig", "replace") for name, text in files.items()}


def _program(files: Mapping[str, str], file: str) -> Program:
    """With those of the other files that it imports."""
    others = as_saved(files)
    return program_from(file, others.pop(file), others)


def _seed() -> int:
    return int.from_bytes(os.urandom(4))
