"""The course's object: the class `Laby`. A Call describes it by `maze=`, and perhaps by `marks=` to put on it."""

import marshal
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from grader.course import Answer, Call, Case, Finding, Message, Subject
from grader.course.evidence import Code, Suspect
from grader.course.subject import Task
from grader.mazes import replay
from grader.mazes.arguments import Costs
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import DOWN, RIGHT, Maze
from grader.mazes.reading import marks_on


class Laby(Subject):
    """An answer's `maze` has the walls afterwards, or is None if `canGo` was wrecked.

    Its `marks` are `mark` afterwards, for an exercise with `result="marks"`.
    """

    class_name = "Laby"
    variable = "maze"
    attributes = ("width", "height", "canGo", "mark")
    given = ("__init__", "clearMarks", "onBoard", "move", "edge", "setEdge", "__str__")
    tabled = ("neighbours", "countEdges", "isConnected", "hasCycle", "isTree")
    guest = Path(__file__).with_name("guest")

    def packed(self, call: Call) -> Any:
        maze = call.maze
        return maze.width, maze.height, as_grid(maze), any(maze.openings), dict(marks_on(call))

    def read_back(self, call: Call, state: Any) -> Mapping[str, Any]:
        walls, marks = state or ("", None)
        maze = call.maze if walls == "" else None if walls is None else _with_walls(call.maze, bytes.fromhex(walls))
        return {"maze": maze, "marks": marks}

    def can_follow(self, before: Call, call: Call) -> bool:
        return _shape(before.maze) == _shape(call.maze)

    def plainer(self, case: Case) -> Iterator[Case]:
        if any(map(marks_on, case)):
            yield tuple(call.but(marks={}) for call in case)
        if len(marks := list(marks_on(case[-1]).items())) > 1:
            for part in (marks[: len(marks) // 2], marks[len(marks) // 2 :]):
                yield (*case[:-1], case[-1].but(marks=dict(part)))

    def fits_title(self, check: str, call: Call) -> bool:
        from grader.mazes.checking.promises import PROMISES  # an exam has none

        return check not in PROMISES or bool(PROMISES[check](call))

    def right_answers(self, names: Collection[str], cases: Iterable[Case]) -> str:
        from grader.mazes.checking.right_answers import table_source  # an exam has none

        return table_source(names, (call.maze for case in cases for call in case))

    def set_up(self, call: Call, before: Call | None) -> Iterable[str]:
        return replay.set_up(call, before.maze if before else None)

    def is_changed(self, call: Call, answer: Answer) -> bool:
        return bool(answer.maze != call.maze)

    def pictures(self, call: Call) -> Sequence[Picture]:
        cells = [arg for arg in call.args if isinstance(arg, tuple) and [*map(type, arg)] == [int, int]]
        start, goal, *_ = [*(cell for cell in cells if call.maze.on_board(cell)), None, None]
        costs = next((arg.lengths for arg in call.args if isinstance(arg, Costs)), {})
        return [Picture(call.maze, start=start, goal=goal, costs=costs, labels=marks_on(call))]

    def pictured_in(self, finding: Finding, read: Sequence[tuple[Case, Answer]]) -> tuple[Case, Answer] | None:
        """The last two calls that gave the maze in the picture, or else one on such a board."""
        if not finding.pictures or not isinstance(picture := finding.pictures[0], Picture):
            return None
        if same := [(case, answer) for case, answer in read if answer.maze == picture.maze][-2:]:
            return tuple(call for case, _ in same for call in case), same[-1][1]
        return next((one for one in reversed(read) if _shape(one[0][-1].maze) == _shape(picture.maze)), None)

    def suspects(self, code: Code) -> Iterable[Suspect]:
        from grader.mazes.checking.suspects import suspects  # a right answer needs none

        return suspects(code)

    def cause(self, exercise: Task, call: Call, passes: Callable[[Call], bool]) -> Message | None:
        is_misled = marks_on(call) and exercise.result == "value" and passes(call.but(marks={}))
        return Message("why.marks_misread") if is_misled else None

    def described(self, call: Call | None) -> Mapping[str, Any]:
        maze = call and call.state.get("maze")
        return {"maze": maze and {"width": maze.width, "height": maze.height}}


@lru_cache(maxsize=64)
def as_grid(maze: Maze) -> bytes:
    """Its `canGo`, in the form that the guest's `walls.py` takes."""
    pairs = [[bool(bits & RIGHT), bool(bits & DOWN)] for bits in maze.openings]
    return marshal.dumps([pairs[start : start + maze.height] for start in range(0, maze.size, maze.height)], 2)


def _shape(maze: Maze) -> tuple[int, int]:
    return maze.width, maze.height


def _with_walls(before: Maze, openings: bytes) -> Maze:
    if len(openings) != before.size or max(openings) > 3:
        raise ValueError
    return Maze(before.width, before.height, openings)


LABY = Laby()
