"""The misconception behind a wrong search."""

import ast
import re
from collections.abc import Callable
from itertools import pairwise

from grader.course import Answer, Call, Message
from grader.course.evidence import Cause, within
from grader.mazes import facts
from grader.mazes.arguments import Lookup
from grader.mazes.checking.flaws import flaw
from grader.mazes.checking.suspects import looks_around, taking_the_other_end
from grader.mazes.checking.symptoms import Symptoms, first_true
from grader.mazes.maze import Cell, Maze
from grader.mazes.reading import as_cells, maze_of
from grader.mazes.search.cases import lengths_of
from grader.mazes.search.rules import TOLERANCE
from grader.mazes.search.todo_rules import keeps_the_list

_BY_LIST = {
    "same": "pick_twice",
    "order": "list_order",
    "stays": "other_cell_taken",
    "again": "marked_late",
}


def about_the_list(s: Symptoms) -> str | None:
    if s.answer is None:
        takes_index_for_cell = re.search(r"'int' object|x not in (list|deque)", s.values.get("text", ""))
        is_picked = any(isinstance(s.code.parent(call), ast.Assign | ast.Call) for call in s.code.calls("pick"))
        return first_true(pick_gives_index=takes_index_for_cell and is_picked and not s.has(r"pop\(.+\)|^del "))
    finding = keeps_the_list(s.call, s.answer)
    kind = finding.values.get("slip", "") if finding else ""
    return _BY_LIST.get(kind) or first_true(
        pick_every_time=s.key in ("search.todo.never_asked", "search.todo.stopped"),
        list_of_cells=s.key == "search.todo.no_cells",
        predecessor_replaced=s.key == "search.predecessor",
    )


def about_the_ends(s: Symptoms) -> str | None:
    """No path to be found, or no step to be taken."""
    start, goal = s.call.args[:2]
    if s.call.expected.best is not None:
        return first_true(start_is_goal=start == goal and s.only_wrong_if(lambda call: call.args[0] == call.args[1]))
    if not s.only_wrong_if(lambda call: call.expected.best is None):
        return None
    if s.answer is None:
        is_walking_back = s.statement is not None and s.values.get("error") == "KeyError" and _walks_back(s)
        return "goal_not_reached" if is_walking_back else first_true(list_runs_empty=s.key == "run.crash")
    return "goal_not_reached" if as_cells(s.value) else first_true(none_for_no_path=s.value is not None)


def about_the_path(s: Symptoms) -> str | None:
    def mended_by(mend: Callable[[Call, list[Cell]], list[Cell]]) -> bool:
        return s.key.startswith("path.") and s.always(
            lambda call, answer: not call.expected.best or _arrives(call, mend(call, _path(answer)))
        )

    path = as_cells(s.value) or []
    if s.key == "path.repeats":
        return first_true(start_twice=s.always(_repeats_only_start), retreats_in_path=s.always(_retraces))
    if s.key in ("path.detour", "path.dearer"):
        return None
    return first_true(
        length_for_path=s.key == "path.no_cells"
        and type(s.value) in (int, float)
        and s.value == s.call.expected.length,
        not_reversed=mended_by(lambda _, cells: cells[::-1]),
        start_left_out=mended_by(lambda call, cells: [call.args[0], *cells]),
        goal_left_out=mended_by(lambda call, cells: [*cells, call.args[1]]),
        xy_swapped=mended_by(lambda _, cells: [cell[::-1] for cell in cells]),
        visited_for_path=len(path) > 2 and s.key in ("path.jump", "path.wall") and s.always(_spreads),
        walls_ignored=s.key == "path.wall" and not s.has("edge|neighbours|canGo") and s.always(_keeps_to_the_grid),
        zero_for_goal=s.key == "path.wrong_end" and isinstance(s.call.args[-1], Lookup) and s.always(_stops_at_a_zero),
        truth_for_path=s.value is True,
        more_than_the_path=s.key == "path.no_cells" and _holds_a_path(s),
        table_for_path=isinstance(s.value, dict),
        cost_of_wall="no open edge joins" in s.values.get("text", ""),
        pick_misused=s.key == "run.crash" and _has_handed_on_a_bad_pick(s),
    )


def _holds_a_path(s: Symptoms) -> bool:
    parts = s.value if isinstance(s.value, tuple | list) else ()
    return any((path := as_cells(part)) and _arrives(s.call, path) for part in parts)


def _has_handed_on_a_bad_pick(s: Symptoms) -> bool:
    """The student's own pick made `search` crash where it asks it, or where it uses the answer."""
    if s.statement is None or not s.code.calls("search") or s.values.get("error") not in ("TypeError", "IndexError"):
        return False
    picked = (node.targets[0] for node in s.code.nodes(ast.Assign) if ast.unparse(node.value).startswith("pick("))
    used = {name.id for name in within(s.statement, ast.Name)}
    is_simple = not isinstance(s.statement, ast.If | ast.For | ast.While)
    return is_simple and bool(used & {"pick", *map(ast.unparse, picked)})


def about_giving_up(s: Symptoms) -> Message | str | None:
    if s.statement and _walks_back(s):
        if s.key in ("run.endless", "run.memory") and s.call.expected.best:
            return first_true(predecessors_in_a_circle=s.has(r"\] = "))
        if s.values.get("error") == "KeyError" and s.values["text"] == repr(s.call.args[0]):
            return Cause("why.past_the_start", s.statement)
    if s.key == "run.endless" and s.call.expected.best:
        remembers = s.has(r"\b(if|while) .*( in |mark|\]\[| [<>]=? )")
        return first_true(circles=not remembers and s.only_wrong_if(lambda call: facts.cycle(maze_of(call))))
    if s.key != "path.missed":
        return None
    longest = max((call.expected.length for call, _ in s.right), default=0)
    return first_true(
        infinity_too_small=s.has(r"\d\d") and s.only_wrong_if(lambda call: call.expected.length > max(longest, 50)),
        too_few_rounds=s.has(r"range\(.*(width|height)") and s.only_wrong_if(_winds),
        gives_up=s.maze.size <= 4 and _leaves_early(s) and s.only_wrong_if(_has_a_fork),
    )


def _walks_back(s: Symptoms) -> bool:
    """Whether it went wrong in a loop that follows a table, and does not search."""
    around = [s.statement, *s.code.loops_around(s.statement)] if s.statement else []
    loop = next((node for node in around if isinstance(node, ast.While)), None)
    if loop is None or looks_around(loop) or any(loop in s.code.around(call) for call in s.code.calls("pop", "pick")):
        return False
    return any(isinstance(node.slice, ast.Name | ast.Subscript) for node in within(loop, ast.Subscript))


def _leaves_early(s: Symptoms) -> bool:
    """It keeps no list of cells to come back to, or leaves the loop over the neighbours after the first."""
    loops = (loop for loop in s.code.nodes(ast.For) if looks_around(loop.iter) or "range(4)" in ast.unparse(loop.iter))
    has_break = any(within(loop, ast.Break) or _hands_on(loop) for loop in loops)
    return has_break or not s.code.calls("pop", "popleft", "heappop", "remove", "get")


def _hands_on(loop: ast.For) -> bool:
    """It returns what a call gives, whatever that is."""
    return any(isinstance(end.value, ast.Call) for end in within(loop, ast.Return))


def about_the_order(s: Symptoms) -> Message | str | None:
    if s.key not in ("search.never_deep", "path.detour"):
        return None
    if cause := s.code.confirmed(taking_the_other_end(s.code, oldest=s.key == "path.detour")):
        return cause
    if s.key == "search.never_deep":
        return "always_shortest" if s.always(_has_fewest_steps) else "not_newest"
    return first_true(
        not_oldest=s.has(r"pop\((-1)?\)|sort|insert|appendleft|random|heappop|min\(|lambda \w+: (?!0)|return len")
    )


def about_the_costs(s: Symptoms) -> Message | str | None:
    if s.key != "path.dearer":
        return None
    if cause := _ordered_by_cells(s):
        return cause
    has_estimate = isinstance(s.call.args[-1], Lookup)
    blind_and_wrong = any(not _is_guided(call) for call, _ in s.wrong)
    if s.only_wrong_if(lambda call: not _has_small_whole_costs(call)):
        if all(min(_costs(call)) < 1 for call, _ in s.wrong):
            return first_true(own_estimate=has_estimate and s.has(r"abs\(|round|int\(|//|\+ 1"))
        return first_true(
            rounding=blind_and_wrong and s.has(r"round|int\(|//|ceil|floor|trunc|array|\d\.\d|\de-"),
            estimate_misused=has_estimate and not blind_and_wrong,
        )
    return first_true(
        costs_ignored=s.always(_has_fewest_steps) and _never_changes_its_path(s),
        estimate_alone=has_estimate and s.always(_heads_downhill),
        estimate_misused=has_estimate and not blind_and_wrong,
        last_step_alone=not s.has(r"\+.*cost\(|cost\(.*\+") and s.always(_avoids_dear_steps),
        not_cheapest_first=_takes_any_cell(s),
        goal_on_sight=s.always(_is_cheapest_but_for_the_last_step) and s.always(_steps_straight_to_the_goal),
        first_way_kept=s.always(_steps_straight_to_the_goal) and s.always(_comes_from_the_nearest),
    )


def _ordered_by_cells(s: Symptoms) -> Message | None:
    """The list holds cells, or entries that begin with one, and Python's own order chooses among them."""
    cells = {ast.unparse(loop.target) for loop in s.code.nodes(ast.For) if "neighbours" in ast.unparse(loop.iter)}
    for call in (call for call in s.code.calls("append", "heappush", "put") if call.args):
        entry, todo = call.args[-1], call.args[0] if call.args[1:] else getattr(call.func, "value", call.func)
        if ast.unparse(entry.elts[0] if isinstance(entry, ast.Tuple | ast.List) else entry) in cells:
            chooses = rf"(min|sorted|heappop)\({ast.unparse(todo)}\)|\b{ast.unparse(todo)}\.(sort|get)\(\)"
            if isinstance(todo, ast.Name) and s.has(chooses):
                return Message("why.ordered_by_cells", name=todo.id)
    return None


def _takes_any_cell(s: Symptoms) -> bool:
    """Detours where all steps cost the same. Predecessors that are overwritten make them too."""
    stores = (node for node in s.code.nodes(ast.Assign) if isinstance(node.targets[0], ast.Subscript))
    is_careful = all(
        any(isinstance(outer, ast.If) and re.search(" [<>]", ast.unparse(outer.test)) for outer in s.code.around(store))
        or s.has(r"^continue")
        for store in stores
        if len(s.code.loops_around(store)) > 1
    )
    return is_careful and any(len(set(_costs(call))) == 1 and not _is_guided(call) for call, _ in s.wrong)


def about_the_work(s: Symptoms) -> str | None:
    if s.key != "search.wasteful":
        return None
    guided = [(call, set(answer.logs[2])) for call, answer in s.trials if call.expected.needed]
    return first_true(
        every_edge=all(asked == set(maze_of(call).edges()) for call, asked in guided),
        estimate_unused=all(asked >= _nearer_than_the_goal(call) for call, asked in guided),
    )


def _never_changes_its_path(s: Symptoms) -> bool:
    paths = {(call.maze, call.args[:2], tuple(_path(answer))) for call, answer in s.trials}
    return len(paths) == len({path[:2] for path in paths})


def _path(answer: Answer) -> list[Cell]:
    return as_cells(answer.value) or []


def _costs(call: Call) -> list[float]:
    return list((lengths_of(call) or {}).values())


def _arrives(call: Call, path: list[Cell]) -> bool:
    return not flaw(maze_of(call), path) and (path[0], path[-1]) == call.args[:2]


def _repeats_only_start(call: Call, answer: Answer) -> bool:
    return len(set(_path(answer)[1:])) == len(_path(answer)[1:])


def _retraces(call: Call, answer: Answer) -> bool:
    """Each step leads to a new cell, or back over an edge that was used once."""
    path = _path(answer)
    return not path or len(set(facts.steps(path))) == len(set(path)) - 1


def _spreads(call: Call, answer: Answer) -> bool:
    """Each cell lies beside some earlier one, as the cells that a search visits do."""
    maze, path = maze_of(call), _path(answer)
    return all(any(maze.is_open(cell, earlier) for earlier in path[:i]) for i, cell in enumerate(path) if i)


def _keeps_to_the_grid(call: Call, answer: Answer) -> bool:
    maze = maze_of(call)
    return not _path(answer) or not flaw(Maze.without_walls(maze.width, maze.height), _path(answer))


def _winds(call: Call) -> bool:
    return len(call.expected.best or ()) > maze_of(call).width + maze_of(call).height


def _stops_at_a_zero(call: Call, answer: Answer) -> bool:
    return not _path(answer) or not call.args[-1].table.get(_path(answer)[-1])


def _has_a_fork(call: Call) -> bool:
    around = facts.adjacency(maze_of(call))
    return any(len(around[cell]) > (1 if cell == call.args[0] else 2) for cell in (call.expected.best or [])[:-1])


def _has_fewest_steps(call: Call, answer: Answer) -> bool:
    return len(_path(answer)) <= len(facts.best_path(maze_of(call), *call.args[:2]) or _path(answer))


def _is_guided(call: Call) -> bool:
    return isinstance(call.args[-1], Lookup) and any(call.args[-1].table.values())


def _has_small_whole_costs(call: Call) -> bool:
    return all(isinstance(cost, int) and cost < 100 for cost in _costs(call))


def _heads_downhill(call: Call, answer: Answer) -> bool:
    """With the exact estimate, each step goes to the neighbour that has the lowest."""
    table, around = call.args[-1].table, facts.adjacency(maze_of(call))
    if table != facts.distances(maze_of(call), call.args[1], lengths_of(call)):
        return True
    return all(table[b] == min(table[cell] for cell in around[a]) for a, b in pairwise(_path(answer)))


def _avoids_dear_steps(call: Call, answer: Answer) -> bool:
    """No path does without a step as dear as the dearest of this one."""
    maze, lengths, steps = maze_of(call), lengths_of(call) or {}, facts.steps(_path(answer))
    dearest = max((lengths[step] for step in steps), default=0)
    cheaper = Maze.from_edges(maze.width, maze.height, (edge for edge in lengths if lengths[edge] < dearest))
    return not steps or not facts.best_path(cheaper, *call.args[:2])


def _is_cheapest_but_for_the_last_step(call: Call, answer: Answer) -> bool:
    lengths, path = lengths_of(call), _path(answer)[:-1]
    paid = facts.distances(maze_of(call), call.args[0], lengths)
    return not path or facts.total(path, lengths) <= paid[path[-1]] * (1 + TOLERANCE)


def _steps_straight_to_the_goal(call: Call, answer: Answer) -> bool:
    return not maze_of(call).is_open(*call.args[:2]) or len(_path(answer)) == 2


def _comes_from_the_nearest(call: Call, answer: Answer) -> bool:
    """Each cell follows the neighbour that saw it first. That is certain only on tiny mazes and with no estimate."""
    if call.size > 4 or _is_guided(call):
        return True
    paid, around = facts.distances(maze_of(call), call.args[0], lengths_of(call)), facts.adjacency(maze_of(call))
    return all(paid[a] == min(paid[cell] for cell in around[b]) for a, b in pairwise(_path(answer)))


def _nearer_than_the_goal(call: Call) -> set[tuple[Cell, Cell]]:
    """The edges that a search with no estimate has to ask about."""
    paid = facts.distances(maze_of(call), call.args[0], lengths_of(call))
    return {(a, b) for a, b in maze_of(call).edges() if min(paid[a], paid[b]) < call.expected.length}
