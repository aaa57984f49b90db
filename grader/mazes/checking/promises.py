"""What a check's title says of its cases. A counterexample is made smaller only as far as that stays true."""

from collections import Counter
from collections.abc import Callable
from itertools import chain

from grader.course import Call
from grader.mazes import facts
from grader.mazes.arguments import Costs
from grader.mazes.maze import Maze
from grader.mazes.reading import marks_on, maze_of


def _is_inner(call: Call) -> bool:
    (x, y), maze = call.args[0], maze_of(call)
    return x in range(1, maze.width - 1) and y in range(1, maze.height - 1)


def _is_extreme(call: Call) -> bool:
    maze = maze_of(call)
    return not maze.edges() or maze == Maze.without_walls(maze.width, maze.height)


def _is_corridor(call: Call) -> bool:
    maze = maze_of(call)
    return max(Counter(chain(*maze.edges())).values(), default=0) <= 2 and not facts.cycle(maze)


def _has_odd_costs(call: Call) -> bool:
    costs = (cost for arg in call.args if isinstance(arg, Costs) for cost in arg.lengths.values())
    return any(cost % 1 or cost >= 1000 for cost in costs)


PROMISES: dict[str, Callable[[Call], object]] = {
    "someNeighbours": lambda call: len(call.expected) in (0, 4),
    "innerCells": _is_inner,
    "extremes": _is_extreme,
    "withoutCycles": lambda call: not facts.cycle(maze_of(call)),
    "inOnePiece": lambda call: facts.is_connected(maze_of(call)),
    "oldMarks": marks_on,
    "corridor": _is_corridor,
    "breadthFirst": lambda call: facts.cycle(maze_of(call)),
    "anyCosts": _has_odd_costs,
    "any_shape": lambda call: maze_of(call).width != maze_of(call).height,
}
"""By the check's name."""
