"""The statements' examples are true, and the reference is right by an independent measure."""

import inspect
import random
import re
import runpy
import textwrap
import tomllib

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.install.teacher_folder import teacher_folder
from grader.course.loading import load_course

REFERENCE = teacher_folder("reference")
Laby = runpy.run_path(str(REFERENCE / "laby.py"))["Laby"]
NAMES = [exercise.name for exercise in load_course().exercises]
GERMAN = tomllib.loads((REFERENCE / "laby.de.toml").read_text("utf-8"))


def drawn_maze(rows):
    """A digit in a gap is the cost of that step."""
    maze, costs = Laby(len(rows[0]) // 4, len(rows) // 2), {}
    for x in range(maze.width):
        for y in range(maze.height):
            maze.mark[x][y] = rows[2 * y + 1][4 * x + 2]
            for d, gap in enumerate((rows[2 * y + 1][4 * x + 4], rows[2 * y + 2][4 * x + 2])):
                maze.setEdge((x, y), d, gap not in "|-")
                costs[frozenset([(x, y), maze.move((x, y), d)])] = gap
    return {"maze": maze, "cost": lambda a, b: int(costs[frozenset([a, b])])}


def claims(name):
    """Runs the example, and gives each result beside the one that the example states."""
    example = textwrap.dedent("\n\n".join(p for p in inspect.getdoc(getattr(Laby, name)).split("\n\n") if p[0] == " "))
    names, is_printed, pairs = {"Laby": Laby}, False, []
    for step in re.findall(r"(?:[+|].*\n)+|.+(?:\n +->.*)?", example + "\n"):
        if step[0] == "+" and is_printed:
            pairs.append((str(names["maze"]), step))
        elif step[0] == "+":
            names |= drawn_maze(step.splitlines())
        elif "->" in step:
            pairs.append(tuple(eval(side.strip(), names) for side in step.split("->")))
        elif step != "print(maze)":
            exec(step, names)
        is_printed = step == "print(maze)"
    return pairs


@pytest.mark.parametrize("name", NAMES)
def test_the_example_is_true(name):
    outcomes = []
    for seed in range(100 if name.startswith("generate") else 1):  # a generator's example is one possible result
        random.seed(seed)
        pairs = claims(name)
        outcomes.append(pairs and all(actual == stated for actual, stated in pairs))
    assert any(outcomes), pairs


@pytest.mark.parametrize("name", NAMES)
def test_a_statement_leans_on_no_other_exercise(name):
    for text in (inspect.getdoc(getattr(Laby, name)), GERMAN[name]):
        words = set(re.findall(r"\w+", text)) - {"search", "neighbours"}  # these two are plain English too
        assert (words | set(re.findall(r"(\w+)\(", text))) & set(NAMES) <= {name}


def test_all_that_students_see_has_a_german_text():
    assert set(GERMAN) == {"Laby", *(n for n, f in vars(Laby).items() if callable(f) and f.__doc__)}
    assert "ß" not in "".join(GERMAN.values())


@given(st.integers(1, 5), st.integers(1, 5), st.randoms(use_true_random=False))
def test_the_reference_agrees_with_networkx(width, height, chance):
    maze, graph = Laby(width, height), nx.grid_2d_graph(width, height)
    graph.remove_edges_from([edge for edge in graph.edges if chance.random() < 0.3])
    for a, b in graph.edges:
        maze.setEdge(a, int(a[0] == b[0]))
        graph.edges[a, b]["weight"] = chance.randint(1, 9)
    assert (maze.countEdges(), maze.isConnected()) == (graph.number_of_edges(), nx.is_connected(graph))
    assert (maze.hasCycle(), maze.isTree()) == (not nx.is_forest(graph), nx.is_tree(graph))

    start, goal = (chance.choice(list(graph)) for _ in range(2))
    cost = lambda a, b: graph.edges[a, b]["weight"]  # noqa: E731
    estimate = lambda c: abs(c[0] - goal[0]) + abs(c[1] - goal[1])  # noqa: E731
    paths = [maze.bfs(start, goal), maze.dijkstra(start, goal, cost), maze.aStar(start, goal, cost, estimate)]
    if nx.has_path(graph, start, goal):
        assert len(paths[0]) - 1 == nx.shortest_path_length(graph, start, goal)
        assert {nx.path_weight(graph, p, "weight") for p in paths[1:]} == {nx.dijkstra_path_length(graph, start, goal)}
    else:
        assert paths == [None] * 3
