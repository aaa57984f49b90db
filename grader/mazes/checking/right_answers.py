"""Stand-ins for the questions about a graph that need no reference: tables of the right answers, maze by maze."""

import marshal
from collections.abc import Callable, Collection, Iterable

from grader.mazes import facts
from grader.mazes.maze import DOWN, RIGHT, Maze

_FACTS: dict[str, Callable[[Maze], object]] = {
    "neighbours": lambda maze: dict(facts.adjacency(maze)),
    "countEdges": lambda maze: len(maze.edges()),
    "isConnected": facts.is_connected,
    "hasCycle": lambda maze: bool(facts.cycle(maze)),
    "isTree": lambda maze: facts.is_connected(maze) and not facts.cycle(maze),
}
_LOOKING_UP = """
import marshal
class NotInTable(BaseException): pass
def known(maze):
    if (walls := (maze.height, *map(tuple, sum(maze.canGo, [])))) not in table:
        raise NotInTable
    return table[walls]
"""


def table_source(names: Collection[str], mazes: Iterable[Maze]) -> str:
    """A class with these methods, for these mazes alone."""
    table = {_walls(maze): {name: _FACTS[name](maze) for name in names} for maze in set(mazes)}
    lines = [_LOOKING_UP, f"table = marshal.loads({marshal.dumps(table, 2)!r})", "class Laby:"]  # quick to compile
    for name in names:
        lines.append(
            f"    def {name}(self, c): return [*known(self)[{name!r}].get(tuple(c), ())]"
            if name == "neighbours"
            else f"    def {name}(self): return known(self)[{name!r}]"
        )
    return "\n".join(lines)


def _walls(maze: Maze) -> tuple[object, ...]:
    return maze.height, *((int(bits & RIGHT > 0), int(bits & DOWN > 0)) for bits in maze.openings)
