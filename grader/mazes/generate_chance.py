"""Rules about many mazes together. Each reads its sample only until it is decided."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations

from grader.course import Finding, Maze, Message, Picture, Trial
from grader.mazes.generate_trees import a_cycle, is_tree, shown, start_of, tree_of

_COLUMNS_OF_A_PATTERN = 5  # a comb or a snake has at most four kinds of column


def no_pattern(trials: Iterator[Trial]) -> Finding | None:
    """Passes at the first sign of life: two mazes of one size differ, or one is irregular."""
    first: dict[int, Maze] = {}
    finding = None
    for call, answer in trials:
        if (maze := answer.maze) is None:
            return Finding("generate.wrecked")
        columns = {maze.openings[i : i + maze.height] for i in range(0, maze.size, maze.height)}
        if first.setdefault(maze.size, maze) != maze or len(columns) > _COLUMNS_OF_A_PATTERN:
            return None
        kind = "no_wall" if not maze.index_pairs() else "every_wall" if a_cycle(maze) else "pattern"
        finding = finding or Finding(f"generate.{kind}", pictures=shown(call, maze))
    return finding


def varies(trials: Iterator[Trial]) -> Finding | None:
    """The first two calls differ in nothing but their seeds."""
    (call, one), (other_call, other) = next(trials), next(trials)
    if one.maze is None or other.maze is None:
        return Finding("generate.wrecked")
    if one.maze != other.maze:
        return None
    picture = Picture(one.maze, Message("generate.yours"), start_of(call))
    return Finding("generate.same_maze", seed=call.seed, other_seed=other_call.seed, pictures=[picture])


def every_tree(trials: Iterator[Trial]) -> Finding | None:
    """Each tree of each board that the sample holds must come out."""
    seen: dict[tuple[int, int], list[Maze]] = defaultdict(list)
    missing: dict[tuple[int, int], set[Maze]] = {}
    for call, answer in trials:
        if answer.maze is None:
            return Finding("generate.wrecked")
        shape = (answer.maze.width, answer.maze.height)
        if answer.maze not in spanning_trees(*shape) and (finding := is_tree(call, answer)):
            return finding
        seen[shape].append(answer.maze)
        missing.setdefault(shape, set(spanning_trees(*shape))).discard(answer.maze)
        if not any(missing.values()):
            return None
    shape = max(missing, key=lambda shape: len(missing[shape]))
    example = min(missing[shape], key=lambda maze: maze.openings)
    return Finding(
        "generate.missing_tree",
        width=shape[0],
        height=shape[1],
        runs=len(seen[shape]),
        trees=len(spanning_trees(*shape)),
        missing=len(missing[shape]),
        pictures=[Picture(example, Message("generate.never_made"))],
    )


@cache
def spanning_trees(width: int, height: int) -> frozenset[Maze]:
    """For tiny boards only."""
    choices = combinations(Maze.without_walls(width, height).edges(), width * height - 1)
    return frozenset(maze for edges in choices if tree_of(maze := Maze.from_edges(width, height, edges)))
