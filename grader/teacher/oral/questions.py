"""The questions that can be asked about one run of a student's code, and the choice of three."""

import random
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from grader.core.call import Answer, Case
from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.core.recording import Compound, Held, Step, written
from grader.core.result import Picture
from grader.course.exercise import Exercise
from grader.judge.replay import replay
from grader.sandbox.recording import Recording, record
from grader.sandbox.runner import Runner
from grader.teacher.oral.certainty import certain_steps, statement_at

WANTED = 3
_MOST_STEPS = 70  # that a student has to follow in their head
_MOST_ITEMS, _LONGEST_ANSWER, _LONGEST_NUMBER = 5, 70, 7
_SHOWN_OF_A_FILE = 1500
_LATEST_VISIT, _MOST_COUNTED = 4, 8
_UNCLEAR_WHEN_REACHED = re.compile(r"(for|while|if|elif|else|try|def|class|with|return|break|continue|pass)\b")

Counts = Mapping[tuple[str, int], int]
"""How often each line ran, by its module and number."""


@dataclass(frozen=True)
class Scene:
    """What a sheet tells about the run."""

    said: Sequence[Message]
    blocks: Sequence[tuple[Message, str]] = ()  # code or data, each under its heading
    pictures: Sequence[Picture] = ()
    above_the_code: str = "oral.your_code"


@dataclass(frozen=True, eq=False)
class Question:
    about: "Asker"
    asked: Message
    answer: Message
    steps: Sequence[Step]  # that lead to the answer
    is_telling: bool  # one has to follow the code to answer it
    line: int  # that it is about, or 0


def chosen_from(askers: Iterable["Asker"]) -> list[Question]:
    """About as few runs as will give three. Fewer, if the code does not give that many."""
    found: list[Question] = []
    for asker in askers:
        found += asker.questions
        if telling_count(found) == WANTED:
            break
    return sorted(_best_of(found), key=found.index)


def telling_count(questions: Sequence[Question]) -> int:
    return sum(question.is_telling for question in _best_of(questions))


def _best_of(questions: Sequence[Question]) -> list[Question]:
    """No two about one line, or with one answer."""
    chosen: list[Question] = []
    for question in sorted(questions, key=lambda question: not question.is_telling):
        if all(question.line != other.line and question.answer != other.answer for other in chosen):
            chosen.append(question)
    return chosen[:WANTED]


def _is_as_passed(name: str, step: Step) -> bool:
    first = step
    while first.before:
        first = first.before
    return "." not in name and name in first.variables and first.variables[name] is step.variables[name]


def counts_in(recording: Recording) -> Counts:
    return Counter((step.module, step.line) for step in recording.steps if step.kind == "line")


class Asker:
    """About the last call of one case. A course with an object of its own makes a subclass."""

    known_variables: Collection[str] = ()  # the sheet shows them already
    most_rounds = 24
    asks_about_numbers = True  # else only a collection that changes makes a telling question

    def __init__(
        self, runner: Runner, exercise: Exercise, case: Case, left_out: Collection[str], chance: random.Random
    ) -> None:
        """`left_out` are the functions that the student has not written."""
        self.runner, self.exercise, self.case, self.left_out, self.chance = runner, exercise, case, left_out, chance
        self.program = runner.program
        self.recording = record(runner, exercise, case)
        earlier = (record(runner, exercise, case[:length]) for length in range(1, len(case)))
        has_certain_start = all(self._is_whole(one) and isinstance(one.outcome, Answer) for one in earlier)
        self.steps = certain_steps(self.recording, self.program) if has_certain_start else []
        self.is_certain = has_certain_start and self._is_whole(self.recording)
        kinds = zip_longest(self.own_questions(), self._held(), self._how_often(), self._returned(), self._printed())
        self.questions = [question for some in kinds for question in some if question]  # one of each kind first

    def scene(self) -> Scene:
        call, blocks = self.case[-1], list[tuple[Message, str]]()
        bare = tuple(one.but(typed=None, files=None, watch=None) for one in self.case)
        if code := replay(self.exercise, bare, None, uses_chance=False):
            blocks.append((Message("oral.called" if len(self.case) == 1 else "oral.last_call"), code.strip()))
        if call.typed:
            blocks.append((Message("oral.typed"), "\n".join(f"{line} ⏎" for line in call.typed)))
        blocks += [(Message("oral.in_file", file=name), text) for name, text in self._files().items()]
        return Scene([Message("oral.run", file=self.program.file)] * (not code), blocks)

    def _files(self) -> dict[str, str]:
        """Those that the call or a line that ran names."""
        call, lines = self.case[-1], self.program.source.split("\n")
        named = repr([one.args for one in self.case]) + "".join(
            "".join(lines[step.line - 1 : step.line]) for step in self.recording.steps if not step.module
        )
        data = {name: text_of(data) for name, data in self.runner.sandbox.files.items() if name in named}
        return {name: text[:_SHOWN_OF_A_FILE].rstrip() for name, text in {**data, **(call.files or {})}.items()}

    def own_questions(self) -> Iterator[Question]:
        return iter(())

    def certain_counts(self) -> Counts:
        return counts_in(self.recording) if self.is_certain else {}

    def _is_whole(self, recording: Recording) -> bool:
        """Whether all of it can be foretold."""
        steps = certain_steps(recording, self.program)
        return len(steps) == len(recording.steps) and not recording.is_cut and "called random" not in recording.told

    def _held(self) -> Iterator[Question]:
        """Each variable once. Those come first that hold several things, and that changed since the line last ran."""
        visits: dict[tuple[str, int], list[Step]] = {}
        options = []
        for step in filter(self._can_be_named, self.steps[:_MOST_STEPS]):
            visits[step.module, step.line] = so_far = [*visits.get((step.module, step.line), ()), step]
            for name, value in step.variables.items() if len(so_far) <= _LATEST_VISIT else ():
                has_changed = len(so_far) > 1 and so_far[-2].variables.get(name) is not value
                is_known = name in (*self.known_variables, "_") or (_is_as_passed(name, step) and not has_changed)
                if not is_known and self._is_short(value):
                    is_several = isinstance(value, Compound) and value.kind != "tuple" and len(value.items) > 1
                    is_worked_out = self.asks_about_numbers and self._is_worked_out(name)
                    options.append(((has_changed, is_several or is_worked_out, self.chance.random()), name, so_far))
        names = set()
        for (has_changed, is_hard, _), name, so_far in sorted(options, key=lambda option: option[0], reverse=True):
            if name not in names:
                names.add(name)
                step = so_far[-1]
                asked = Message("oral.held", name=name, time=Message(f"oral.time.{len(so_far)}"), **self._line(step))
                answer = self._answer(step.variables[name], name)
                yield Question(self, asked, answer, self._until(step), has_changed and is_hard, step.line)

    def _is_worked_out(self, name: str) -> bool:
        """Whether a line that ran makes it from what it held before, as a sum is made."""
        word = re.escape(name)
        return any(re.match(rf"{word} *([-+*/%]+=|=.*\b{word}\b)", code) for code in self._ran())

    def _returned(self) -> Iterator[Question]:
        """For code that is too short for any other question."""
        last = self.steps[-1] if self.steps and self.is_certain else None
        if last and (last.kind, last.depth, self.exercise.result) == ("return", 1, "value"):
            value = last.variables.get("return")
            if self._is_short(value) or isinstance(value, bool):
                asked = Message("oral.returned", name=last.function)
                yield Question(self, asked, self._answer(value, "return"), self.steps, False, last.line)

    def _printed(self) -> Iterator[Question]:
        outcome = self.recording.outcome
        if self.is_certain and not self.exercise.method and isinstance(outcome, Answer):
            last = outcome.printed.rstrip().rpartition("\n")[2]
            if 0 < len(last) <= _LONGEST_ANSWER and len(self.steps) <= _MOST_STEPS and "`" not in last:
                yield Question(self, Message("oral.printed"), Message("oral.value", value=last), self.steps, False, -1)

    def _how_often(self) -> Iterator[Question]:
        if self.recording.is_cut or not isinstance(self.recording.outcome, Answer):
            return
        counts = self.certain_counts()
        named = {(step.module, step.line): step for step in self.recording.steps if self._can_be_named(step)}
        places = [place for place in named if 2 <= counts.get(place, 0) < self.most_rounds]
        self.chance.shuffle(places)
        for place in sorted(places, key=lambda place: counts[place] > _MOST_COUNTED)[:WANTED]:
            asked, count = Message("oral.how_often", **self._line(named[place])), counts[place]
            answer = Message("oral.times", n=count)
            yield Question(self, asked, answer, self.recording.steps, count <= _MOST_COUNTED, place[1])

    def _can_be_named(self, step: Step) -> bool:
        """Whether it is the student's own, and beyond doubt when the line is reached and when it runs."""
        code = statement_at(step, self.program)
        is_own = step.kind == "line" and step.function not in self.left_out
        return is_own and bool(code.strip("'\" ")) and not _UNCLEAR_WHEN_REACHED.match(code)

    def _line(self, step: Step) -> dict[str, object]:
        place = self.program.place(step.line, step.module)
        return {"line": place.line, "function": step.function if step.function.isidentifier() else place.file}

    def _until(self, step: Step) -> Sequence[Step]:
        return self.steps[: self.steps.index(step) + 1]

    def _ran(self) -> set[str]:
        return {statement_at(step, self.program) for step in self.recording.steps}

    def _answer(self, value: Held, name: str) -> Message:
        """A variable is a heap only if this very run has used it as one."""
        is_heap = any(re.search(rf"heap\w+\( *{re.escape(name)}\b", statement) for statement in self._ran())
        has_no_order = isinstance(value, Compound) and (value.kind in ("set", "dict") or "Priority" in value.name)
        return Message("oral.any_order" if is_heap or has_no_order else "oral.value", value=written(value))

    def _is_short(self, value: Held) -> bool:
        if isinstance(value, Compound):
            is_plain = value.kind not in ("text", "object") and not value.left_out and "<" not in value.text
            return is_plain and 0 < len(value.items) <= _MOST_ITEMS and len(value.text) <= _LONGEST_ANSWER
        if isinstance(value, str):
            return self.asks_about_numbers and 0 < len(value) <= _LONGEST_ANSWER // 3 and "`" not in value
        return type(value) in (int, float) and len(repr(value)) <= _LONGEST_NUMBER
