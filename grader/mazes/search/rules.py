"""What is wrong with the path that a search returned, or with how it was found."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from grader.course import Answer, Call, Finding, Message, Trial
from grader.mazes import builders, facts
from grader.mazes.arguments import Lookup
from grader.mazes.checking.flaws import flaw
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Cell
from grader.mazes.reading import as_cells, maze_of, shown
from grader.mazes.search.cases import lengths_of

TOLERANCE = 1e-9
SPARE_WORK = 1.25  # A* may ask about this many times the edges that the worst tie-break needs


def search_picture(call: Call, caption: str = "", path: Sequence[Cell] = ()) -> Picture:
    return Picture(maze_of(call), Message(caption) if caption else None, call.args[0], call.args[1], path)


def side_by_side(call: Call, yours: Picture) -> list[Picture]:
    return [yours, search_picture(call, "path.right", call.expected.best)] if call.expected.best else [yours]


def _finds_a_way(call: Call, answer: Answer) -> Finding | None:
    """None exactly when there is no path. Any list of cells will do for one."""
    best, path = call.expected.best, as_cells(answer.value)
    start, goal = call.args[:2]
    if best is None:
        if answer.value is None:
            return None
        reached = facts.distances(maze_of(call), start)
        beyond = [cell for cell in maze_of(call).cells() if cell not in reached]
        picture = replace(search_picture(call, "path.out_of_reach"), bad_cells=beyond)
        return Finding("path.invented", pictures=[picture], yours=shown(answer.value), start=start, goal=goal)
    if path is not None and (path or start == goal):
        return None
    key = "path.missed" if answer.value is None else "path.empty" if path == [] else "path.no_cells"
    return Finding(key, pictures=[search_picture(call, "path.right", best)], yours=shown(answer.value), right=best)


def walkable(call: Call, answer: Answer) -> Finding | None:
    if answer.value == call.expected.best:
        return None
    best, path = call.expected.best, as_cells(answer.value)
    if best is None or path is None:
        return _finds_a_way(call, answer)
    start, goal = call.args[:2]
    found = flaw(maze_of(call), path)
    if not found and path[0] == start and path[-1] == goal:
        return None
    if not path:
        return Finding("path.empty", pictures=[search_picture(call, "path.right", best)], right=best)
    yours = search_picture(call, "path.yours", path)
    if found:
        pictures = side_by_side(call, found.drawn_on(yours))
        return Finding(f"path.{found.kind}", pictures=pictures, yours=answer.value, why=found.message)
    kind = "reversed" if (path[-1], path[0]) == (start, goal) else "wrong_start" if path[0] != start else "wrong_end"
    return Finding(f"path.{kind}", pictures=side_by_side(call, yours), yours=answer.value, start=start, goal=goal)


def stays(call: Call, answer: Answer) -> Finding | None:
    if as_cells(answer.value) == call.expected.best:
        return None
    return Finding(
        "path.same_cell", pictures=[search_picture(call)], yours=shown(answer.value), right=call.expected.best
    )


def simple(call: Call, answer: Answer) -> Finding | None:
    """A path that has no cell twice."""
    if finding := walkable(call, answer):
        return finding
    path = as_cells(answer.value) or []
    if len(set(path)) == len(path):
        return None
    twice = [cell for cell, count in Counter(path).items() if count > 1]
    yours = replace(search_picture(call, "path.yours", path), bad_cells=twice)
    return Finding("path.repeats", pictures=side_by_side(call, yours), yours=answer.value, cell=twice[0])


def best(call: Call, answer: Answer) -> Finding | None:
    """A path with the fewest steps or, where there are costs, a cheapest one."""
    if answer.value == call.expected.best:
        return None
    if finding := simple(call, answer):
        return finding
    path, lengths = as_cells(answer.value) or [], lengths_of(call)
    length = facts.total(path, lengths)
    if length <= call.expected.length * (1 + TOLERANCE):
        return None
    pictures = [
        replace(search_picture(call, caption, cells), costs=lengths or {})
        for caption, cells in (("path.yours", path), ("path.better", call.expected.best))
    ]
    key = "path.detour" if lengths is None else "path.dearer"
    return Finding(key, pictures=pictures + _estimates(call), yours=length, better=call.expected.length)


def _estimates(call: Call) -> list[Picture]:
    estimate = call.args[-1]
    if not isinstance(estimate, Lookup):
        return []
    labels = {cell: f"{estimate.table.get(cell, 0):g}" for cell in maze_of(call).cells()}
    fits = all(len(label) <= 3 for label in labels.values())
    return [Picture(maze_of(call), Message("search.estimates"), labels=labels)] if fits else []


def sometimes_the_long_way(trials: Iterator[Trial]) -> Finding | None:
    """A search that sets off at random passes each ring with chance 1/2, and fails all 32 once in 4 billion runs."""
    short = []
    for number, (call, answer) in enumerate(trials):
        if finding := walkable(call, answer):
            return finding
        path = as_cells(answer.value) or []
        if len(set(path)) <= 2 * len(call.expected.best):
            short.append((call, path))
        elif number > 0:  # the first ring is only for show
            return None
    call, path = short[0]
    rest = builders.toggled(maze_of(call), facts.steps(call.expected.best))
    other = facts.best_path(rest, *call.args) or []
    pictures = [search_picture(call, "path.yours", path), search_picture(call, "search.long_way", other)]
    return Finding("search.never_deep", pictures=pictures, rings=number)


def saves_work(call: Call, answer: Answer) -> Finding | None:
    if finding := walkable(call, answer):
        return finding
    asked, needed = answer.logs[2], call.expected.needed
    if len(asked) <= SPARE_WORK * len(needed):
        return None
    pictures = [
        replace(
            search_picture(call, "search.needless"), bad_steps=sorted(set(asked) - needed), costs=lengths_of(call) or {}
        ),
        *_estimates(call),
    ]
    return Finding("search.wasteful", pictures=pictures, yours=len(asked), enough=len(needed))
