"""The oral check about the methods of Laby: each student has a maze of their own."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.course import Answer, Exercise, Message
from grader.course.loading import Course
from grader.judge.replay import call_text
from grader.mazes import builders, facts
from grader.mazes.arguments import Picks
from grader.mazes.drawing.call_picture import call_picture
from grader.mazes.maze import Edge
from grader.mazes.player.shown_maze import ShownMaze, fits_any_maze
from grader.mazes.reading import as_cell
from grader.sandbox.recording import record
from grader.sandbox.runner import Runner
from grader.teacher.oral.questions import Asker, Counts, Question, Scene, counts_in

_SIZE = (4, 3)
_OTHER_SEEDS = 7
_PARTS_OF_A_MAZE = ("self.width", "self.height", "self.canGo", "self.mark", "self.VECS")
_TOOL = "neighbours"  # every search runs through it, but it tells little about the search
_EXPLAINED = ("cost", "estimate", "pick")


def own_maze(chance: random.Random) -> ShownMaze:
    """With two cycles, so that the order of a search matters, and a start that offers a choice."""
    tree = builders.tree(chance, _SIZE)
    maze = builders.toggled(tree, chance.sample(builders.walls(tree), 2))
    start = chance.choice([cell for cell, beside in facts.adjacency(maze).items() if len(beside) > 1])
    away = facts.distances(maze, start)
    costs: dict[Edge, float] = {edge: chance.randint(1, 5) for edge in maze.edges()}
    return ShownMaze(maze, start, max(away, key=away.__getitem__), costs, seed=0)


def askers(runner: Runner, course: Course, exercises: Sequence[Exercise], chance: random.Random) -> Iterator[Asker]:
    """For the methods that are started, searches first."""
    maze, defined = own_maze(chance), runner.methods or {}
    started = [e for e in exercises if e.name in defined and defined[e.name].line and not defined[e.name].is_stub]
    chance.shuffle(started)
    started.sort(key=lambda e: ("goal" not in e.params, e.result == "walls", "pick" not in e.params, e.name == _TOOL))
    handed_out = {exercise.name for exercise in course.exercises if exercise not in exercises}
    return (_InAMaze(runner, one, maze, handed_out, chance) for one in started if fits_any_maze(one))


class _InAMaze(Asker):
    asks_about_numbers = False

    def __init__(
        self, runner: Runner, exercise: Exercise, maze: ShownMaze, handed_out: set[str], chance: random.Random
    ) -> None:
        call = maze.call(exercise, newest=1, closed=exercise.result == "walls")
        self.call = call.but(args=tuple(Picks((0,)) if isinstance(arg, Picks) else arg for arg in call.args))
        self.maze, self.most_rounds = maze, 2 * maze.maze.size
        self.known_variables = (*exercise.params, *_PARTS_OF_A_MAZE)
        super().__init__(runner, exercise, (self.call,), handed_out | ({_TOOL} - {exercise.name}), chance)

    def scene(self) -> Scene:
        picture = call_picture(self.exercise, self.call)
        assert picture
        said = [Message("oral.on_this_maze", call=call_text(self.exercise, self.call))]
        said += [Message(f"oral.argument.{name}") for name in self.exercise.params if name in _EXPLAINED]
        return Scene(said, pictures=[replace(picture, path=())], above_the_code="oral.directions")

    def own_questions(self) -> Iterator[Question]:
        """Which cell is taken out. Only `pick` shows that for certain."""
        outcome, has_pick = self.recording.outcome, "pick" in self.exercise.params
        logs = outcome.logs if isinstance(outcome, Answer) and self.is_certain and has_pick else {}
        cells = list(dict.fromkeys(as_cell(todo[index]) for log in logs.values() for todo, index in log))
        if len(cells) >= 3 and cells[0] == self.maze.start and None not in cells:
            number = self.chance.randint(3, min(len(cells), 4))
            asked = Message("oral.taken_out", name=self.exercise.name, nth=Message(f"oral.nth.{number}"))
            answer = Message("oral.taken_out_answer", cell=cells[number - 1], order=str(cells[:number])[1:-1])
            yield Question(self, asked, answer, self.steps, True, line=0)

    def certain_counts(self) -> Counts:
        """Of a generator, the lines that run once for each cell, edge or both, and did so under other seeds too."""
        if self.exercise.result != "walls":
            return super().certain_counts()
        cells = self.maze.maze.size
        counts = {place: n for place, n in counts_in(self.recording).items() if n in (cells, cells - 1, 2 * cells - 1)}
        for seed in range(1, _OTHER_SEEDS + 1):
            other = counts_in(record(self.runner, self.exercise, (self.call.but(seed=seed),))) if counts else {}
            counts = {place: count for place, count in counts.items() if other.get(place) == count}
        return counts
