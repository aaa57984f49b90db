"""What is asked for, and what was seen."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from grader.core.call import Case
from grader.core.result import Note
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Cell, Maze
from grader.mazes.maze_file import MazeFile
from grader.sandbox.runner import Runner


@dataclass(frozen=True)
class Request:
    names: Sequence[str] = ()  # exercises or units; without any, the maze alone is shown
    size: tuple[int, int] | None = None
    seed: int = 0
    file: MazeFile | None = None
    terrain: bool = False  # else only a generated maze has it, and only if an exercise takes costs
    newest: Sequence[float] = (0, 0.5, 1)
    failed: str | None = None  # the check whose counterexample to play; "" for the first that fails


@dataclass(frozen=True)
class Run:
    """One call. Its steps are those of `trace.Looks`, or if it `builds`, those of `trace.wall_changes`."""

    title: str
    picture: Picture | None  # at the end; None for a plain function
    exercise: str | None = None
    before: Maze | None = None  # only if it builds
    steps: Sequence[int] = ()
    path: Sequence[Cell] | None = None  # what it returned, if that is a list of cells
    counts: Mapping[str, float] = field(default_factory=dict)  # by the name in `show.count`
    remarks: Sequence[Note] = ()
    finished: bool = True
    case: Case = ()  # what was called, if the exercise is there

    @property
    def builds(self) -> bool:
        return self.before is not None


@dataclass(frozen=True)
class Show:
    runs: Sequence[Run]
    notes: Sequence[Note] = ()
    runner: Runner | None = None  # of the student's program
