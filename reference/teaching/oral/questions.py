"""The questions that can be asked about one student's code, and the choice of three."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest

from grader.core.recording import Compound, Held, Step, written
from grader.course import Answer, Call, Exercise, Message
from grader.course.loading import Course
from grader.mazes import builders, facts
from grader.mazes.arguments import Picks
from grader.mazes.maze import Edge
from grader.mazes.player.shown_maze import ShownMaze
from grader.mazes.reading import as_cell
from grader.sandbox.recording import Recording, record
from grader.sandbox.runner import Runner

from .certainty import certain_steps, statement_at

WANTED = 3
_SIZE = (4, 3)
_MOST_STEPS = 70  # that a student has to follow in their head
_MOST_ITEMS, _LONGEST_ANSWER = 5, 70
_LATEST_VISIT, _MOST_COUNTED = 4, 8
_OTHER_SEEDS = 7
_PARTS_OF_A_MAZE = ("self.width", "self.height", "self.canGo", "self.mark", "self.VECS")
_UNCLEAR_WHEN_REACHED = re.compile(r"(for|while|if|elif|else|try|def|return|break|continue|pass)\b")
_TOOL = "neighbours"  # every search runs through it, but it tells little about the search


@dataclass(frozen=True, eq=False)
class Question:
    exercise: Exercise
    call: Call
    asked: Message
    answer: Message
    steps: Sequence[Step]  # that lead to the answer
    is_telling: bool  # one has to follow the code to answer it
    line: int  # that it is about, or 0


def own_maze(chance: random.Random) -> ShownMaze:
    """With two cycles, so that the order of a search matters, and a start that offers a choice."""
    tree = builders.tree(chance, _SIZE)
    maze = builders.toggled(tree, chance.sample(builders.walls(tree), 2))
    start = chance.choice([cell for cell, beside in facts.adjacency(maze).items() if len(beside) > 1])
    away = facts.distances(maze, start)
    costs: dict[Edge, float] = {edge: chance.randint(1, 5) for edge in maze.edges()}
    return ShownMaze(maze, start, max(away, key=away.__getitem__), costs, seed=0)


def questions_for(
    runner: Runner, course: Course, exercises: Sequence[Exercise], maze: ShownMaze, chance: random.Random
) -> list[Question]:
    """About as few methods as will give three, searches first. Fewer, if the code does not give that many."""
    defined = runner.methods or {}
    started = [e for e in exercises if e.name in defined and defined[e.name].line and not defined[e.name].is_stub]
    chance.shuffle(started)
    started.sort(key=lambda e: ("goal" not in e.params, e.result == "walls", "pick" not in e.params, e.name == _TOOL))
    handed_out = {exercise.name for exercise in course.exercises if exercise not in exercises}
    found: list[Question] = []
    for exercise in started:
        found += _Asker(runner, exercise, maze, handed_out, chance).questions()
        if sum(question.is_telling for question in _best_of(found)) == WANTED:
            break
    return sorted(_best_of(found), key=found.index)


def _best_of(questions: Sequence[Question]) -> list[Question]:
    """No two about one line, or with one answer."""
    chosen: list[Question] = []
    for question in sorted(questions, key=lambda question: not question.is_telling):
        if all(question.line != other.line and question.answer != other.answer for other in chosen):
            chosen.append(question)
    return chosen[:WANTED]


class _Asker:
    """About one call."""

    def __init__(
        self,
        runner: Runner,
        exercise: Exercise,
        maze: ShownMaze,
        handed_out: set[str],
        chance: random.Random,
    ) -> None:
        self.runner, self.exercise, self.maze, self.chance = runner, exercise, maze, chance
        self.program = runner.program
        self.left_out = handed_out | ({_TOOL} - {exercise.name})
        call = maze.call(exercise, newest=1, closed=exercise.result == "walls")
        self.call = call.but(args=tuple(Picks((0,)) if isinstance(arg, Picks) else arg for arg in call.args))
        self.recording = self._recorded(self.call)
        self.steps = certain_steps(self.recording, self.program)

    def questions(self) -> Iterator[Question]:
        """One of each kind first."""
        kinds = zip_longest(self._taken_out(), self._held(), self._how_often(), self._returned())
        return (question for some in kinds for question in some if question)

    def _question(
        self, asked: Message, answer: Message, steps: Sequence[Step], is_telling: bool, line: int
    ) -> Question:
        return Question(self.exercise, self.call, asked, answer, steps, is_telling, line)

    def _recorded(self, call: Call) -> Recording:
        return record(self.runner, self.exercise, (call,))

    def _taken_out(self) -> Iterator[Question]:
        """Only `pick` shows that for certain."""
        outcome, is_certain = self.recording.outcome, len(self.steps) == len(self.recording.steps)
        logs = outcome.logs if isinstance(outcome, Answer) and is_certain and "pick" in self.exercise.params else {}
        cells = list(dict.fromkeys(as_cell(todo[index]) for log in logs.values() for todo, index in log))
        if len(cells) >= 3 and cells[0] == self.maze.start and None not in cells:
            number = self.chance.randint(3, min(len(cells), 4))
            asked = Message("oral.taken_out", name=self.exercise.name, nth=Message(f"oral.nth.{number}"))
            answer = Message("oral.taken_out_answer", cell=cells[number - 1], order=str(cells[:number])[1:-1])
            yield self._question(asked, answer, self.steps, True, line=0)

    def _held(self) -> Iterator[Question]:
        """Each variable once. Those come first that hold several things, and that changed since the line last ran."""
        visits: dict[tuple[str, int], list[Step]] = {}
        options = []
        for step in filter(self._can_be_named, self.steps[:_MOST_STEPS]):
            visits[step.module, step.line] = so_far = [*visits.get((step.module, step.line), ()), step]
            for name, value in step.variables.items() if len(so_far) <= _LATEST_VISIT else ():
                if name not in (*self.exercise.params, "_") and name not in _PARTS_OF_A_MAZE and _is_short(value):
                    has_changed = len(so_far) > 1 and so_far[-2].variables.get(name) is not value
                    is_several = isinstance(value, Compound) and value.kind != "tuple" and len(value.items) > 1
                    options.append(((has_changed, is_several, self.chance.random()), name, so_far))
        names = set()
        for (has_changed, is_several, _), name, so_far in sorted(options, key=lambda option: option[0], reverse=True):
            if name not in names:
                names.add(name)
                step = so_far[-1]
                asked = Message("oral.held", name=name, time=Message(f"oral.time.{len(so_far)}"), **self._line(step))
                answer = self._answer(step.variables[name], name)
                yield self._question(asked, answer, self._until(step), has_changed and is_several, step.line)

    def _returned(self) -> Iterator[Question]:
        """For code that is too short for any other question."""
        last = self.steps[-1] if self.steps and len(self.steps) == len(self.recording.steps) else None
        if last and (last.kind, last.depth, self.exercise.result) == ("return", 1, "value"):
            value = last.variables.get("return")
            if _is_short(value) or isinstance(value, bool):
                asked = Message("oral.returned", name=self.exercise.name)
                yield self._question(asked, self._answer(value, "return"), self.steps, False, last.line)

    def _how_often(self) -> Iterator[Question]:
        if self.recording.is_cut or not isinstance(self.recording.outcome, Answer):
            return
        counts = self._counts(self.recording)
        if self.exercise.result == "walls":
            counts = self._whatever_chance_does(counts)
        elif len(self.steps) < len(self.recording.steps):
            return
        named = {(step.module, step.line): step for step in self.recording.steps if self._can_be_named(step)}
        places = [place for place in named if 2 <= counts.get(place, 0) < 2 * self.maze.maze.size]
        self.chance.shuffle(places)
        for place in sorted(places, key=lambda place: counts[place] > _MOST_COUNTED)[:WANTED]:
            asked, count = Message("oral.how_often", **self._line(named[place])), counts[place]
            answer = Message("oral.times", n=count)
            yield self._question(asked, answer, self.recording.steps, count <= _MOST_COUNTED, place[1])

    def _whatever_chance_does(self, counts: dict[tuple[str, int], int]) -> dict[tuple[str, int], int]:
        """A generator's lines that run once for each cell, edge or both, and did so under other seeds too."""
        cells = self.maze.maze.size
        counts = {place: count for place, count in counts.items() if count in (cells, cells - 1, 2 * cells - 1)}
        for seed in range(1, _OTHER_SEEDS + 1):
            other = self._counts(self._recorded(self.call.but(seed=seed))) if counts else {}
            counts = {place: count for place, count in counts.items() if other.get(place) == count}
        return counts

    @staticmethod
    def _counts(recording: Recording) -> dict[tuple[str, int], int]:
        return Counter((step.module, step.line) for step in recording.steps if step.kind == "line")

    def _can_be_named(self, step: Step) -> bool:
        """Whether it is the student's own, and beyond doubt when the line is reached and when it runs."""
        code = statement_at(step, self.program)
        is_own = step.kind == "line" and step.function not in self.left_out
        return is_own and not _UNCLEAR_WHEN_REACHED.match(code)

    def _line(self, step: Step) -> dict[str, object]:
        place = self.program.place(step.line, step.module)
        return {"line": place.line, "function": step.function}

    def _until(self, step: Step) -> Sequence[Step]:
        return self.steps[: self.steps.index(step) + 1]

    def _answer(self, value: Held, name: str) -> Message:
        """A variable is a heap only if this very run has used it as one."""
        ran = {statement_at(step, self.program) for step in self.recording.steps}
        is_heap = any(re.search(rf"heap\w+\( *{re.escape(name)}\b", statement) for statement in ran)
        has_no_order = isinstance(value, Compound) and (value.kind in ("set", "dict") or "Priority" in value.name)
        return Message("oral.any_order" if is_heap or has_no_order else "oral.value", value=written(value))


def _is_short(value: Held) -> bool:
    if isinstance(value, Compound):
        is_plain = value.kind not in ("text", "object") and not value.left_out and "<" not in value.text
        return is_plain and 0 < len(value.items) <= _MOST_ITEMS and len(value.text) <= _LONGEST_ANSWER
    return type(value) in (int, float)
