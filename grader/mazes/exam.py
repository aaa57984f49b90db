"""How a statement's example is judged in an exam. What the statement leaves to the student is free."""

from collections import Counter
from collections.abc import Callable

from grader.course import Answer, Call, Finding
from grader.mazes.drawing.picture import Picture
from grader.mazes.reading import as_cells, as_marks, as_truth, as_whole, shown

_READINGS: dict[type, Callable[[object], object]] = {bool: as_truth, int: as_whole, list: as_cells}


def same_value(call: Call, answer: Answer) -> Finding | None:
    read = _READINGS.get(type(call.expected))
    return None if (read(answer.value) if read else answer.value) == call.expected else _other(call, answer)


def same_cells(call: Call, answer: Answer) -> Finding | None:
    cells = as_cells(answer.value)
    return None if cells is not None and Counter(cells) == Counter(call.expected) else _other(call, answer)


def same_marks(call: Call, answer: Answer) -> Finding | None:
    marks = as_marks(answer.marks, call.maze) or {}
    marked = {cell: str(mark) for cell, mark in marks.items() if mark != " "}
    if marked.keys() == set(call.expected) and all(len(mark) == 1 and mark.strip() for mark in marked.values()):
        return None
    return Finding("answer.other_marks", pictures=[Picture(call.maze, labels={c: m[:1] for c, m in marked.items()})])


def any_tree(call: Call, answer: Answer) -> Finding | None:
    """Chance decides which maze it is."""
    import networkx

    if answer.maze is None:
        return Finding("answer.walls_wrecked")
    graph: networkx.Graph[object] = networkx.Graph()
    graph.add_nodes_from(call.maze.cells())
    graph.add_edges_from(answer.maze.edges())
    return None if networkx.is_tree(graph) else Finding("answer.no_tree", pictures=[Picture(answer.maze)])


def _other(call: Call, answer: Answer) -> Finding:
    return Finding("answer.not_the_example", yours=shown(answer.value), right=call.expected)
