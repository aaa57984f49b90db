"""The edits of one exercise and its helpers. The guest makes them, so they are the same under every Python."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, NamedTuple

from grader.core.program import Program
from grader.core.result import Mend
from grader.core.source import index_of, margin
from grader.course.evidence import Code
from grader.course.exercise import Exercise
from grader.judge.reach import Piece, own_trees, pieces_of
from grader.sandbox.protocol import Instance
from grader.sandbox.runner import Runner

_EDITING_STEPS = 2 * 10**10


@dataclass(frozen=True)
class Clues:
    """What running the program showed."""

    seen: Mapping[str, Mapping[str, str]] = field(default_factory=dict)  # by piece: what its variables held
    suspicion: Mapping[int, float] | None = None  # the lines worth editing, and what an edit there costs extra
    crash: int = 0  # the line that raised
    missing: str = ""  # the name that it did not find


class Edited(NamedTuple):
    program: Program
    mend: Mend


class Editor:
    def __init__(self, exercise: Exercise, runner: Runner, course_names: Collection[str]) -> None:
        self.exercise, self.runner, self._course_names = exercise, runner, course_names
        definition = runner.defined(exercise).get(exercise.name)
        self.module, line = (definition and definition.line) or ("", 0)
        self.source = runner.program.modules.get(self.module, runner.program.source)
        self.index = index_of(self.source)
        self.pieces = pieces_of(exercise, self.index, course_names, line)

    def piece_at(self, module: str, line: int) -> Piece | None:
        return next((p for p in self.pieces if module == self.module and p.first <= line <= p.last), None)

    def find_edits(self, clues: Clues) -> int:
        """How many there are. They are numbered from 1, the likeliest first."""
        outside = (code for code in self.index.code if re.match(r"\w|\s*(import|from) ", code))
        defined = sorted({*self.runner.functions, *re.findall(r"\w+", " ".join(outside))})
        pieces = [tuple(piece) for piece in self.pieces]
        texts = {"source": self.source, "code": "\n".join(self.index.code)}
        return int(self._ask("find_edits", pieces=pieces, defined=defined, **texts, **vars(clues)))

    def compiled(self, numbers: Sequence[int]) -> tuple[str, list[int]]:
        """Code that holds these edits behind a switch, and those of them that are valid Python."""
        reply = self._ask("compile_edits", numbers=list(numbers), module=self.module)
        return reply["code"], [number for number in numbers if number not in reply["invalid"]]

    def edited(self, number: int) -> Edited:
        return self._edited(**self._ask("describe_edit", number=number))

    def rewritten(self, source: str, line: int = 0) -> Edited:
        """An edit of the text. Without a `line`, the first that changes is pointed at."""
        new = source.split("\n")
        return self._edited(source, line or _shown(self.index.lines, new)[0] + 1, self.index.lines, new)

    def _edited(self, source: str, line: int, old: list[str], new: list[str]) -> Edited:
        _, before, after = _shown(old, new)
        program, piece = self.runner.program, self.piece_at(self.module, line)
        mend = Mend(program.place(line, self.module, piece.name if piece else ""), before, after)
        if self.module:
            return Edited(replace(program, modules={**program.modules, self.module: source}), mend)
        return Edited(replace(program, source=source), mend)

    @cached_property
    def code(self) -> Code:
        return Code(own_trees(self.exercise, self.index, self._course_names, self.runner.sandbox))

    @cached_property
    def _instance(self) -> Instance:
        return self.runner.sandbox.start()

    def _ask(self, operation: str, **arguments: Any) -> Any:
        return self._instance.ask(_EDITING_STEPS, operation, **arguments)


def _shown(old: list[str], new: list[str]) -> tuple[int, str, str]:
    """The first row that changes, and the lines from there to the last that does, before and after."""

    def shared(one: Iterable[str], other: Iterable[str]) -> int:
        return next((i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(old), len(new)))

    head = shared(old, new)
    tail = min(shared(reversed(old), reversed(new)), min(len(old), len(new)) - head)
    if head + tail == min(len(old), len(new)):  # a line comes or goes: show where
        head = max(head - 1, 0)
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    cut = min((len(margin(text)) for text in (*old, *new) if text.strip()), default=0)
    return head, "\n".join(text[cut:] for text in old), "\n".join(text[cut:] for text in new)
