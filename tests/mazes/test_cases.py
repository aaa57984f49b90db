"""What the cases of the units graphs and search hold, and that their facts agree with networkx."""

import subprocess
import sys
from functools import cache
from itertools import islice, pairwise
from random import Random

import networkx as nx
import pytest

from grader.course.loading import load_course
from grader.mazes.arguments import Costs, Lookup
from grader.mazes.reading import marks_on

COURSE = load_course()
NAMES = [exercise.name for exercise in COURSE.select(["graphs", "search"])]
SEARCHES = [exercise.name for exercise in COURSE.select(["search"])]
TRUTH = {
    "countEdges": nx.number_of_edges,
    "isConnected": nx.is_connected,
    "hasCycle": lambda graph: not nx.is_forest(graph),
    "isTree": nx.is_tree,
}


@cache
def examples(family):
    return [call for case in family.examples() for call in (case if isinstance(case, tuple) else (case,))]


def families(name, *checks):
    chosen = [c for c in COURSE[name].checks if c.name in checks or (not checks and c.name != "large")]
    return list(dict.fromkeys(family for check in chosen for family in check.cases))


def public(name, *checks):
    return [call for family in families(name, *checks) for call in examples(family)]


@cache
def secret(name, *checks):
    rng = Random(7)
    cases = [family.roll(rng, number) for family in families(name, *checks) for number in range(family.secret)]
    return [call for case in cases for call in (case if isinstance(case, tuple) else (case,))]


def graph_of(call):
    graph = nx.Graph(call.maze.edges())
    graph.add_nodes_from(call.maze.cells())
    for costs in (arg for arg in call.args if isinstance(arg, Costs)):
        assert set(costs.lengths) == set(call.maze.edges())
        nx.set_edge_attributes(graph, costs.lengths, "weight")
    return graph


def share(calls, holds):
    return sum(bool(holds(call)) for call in calls) / len(calls)


def assert_sound(name, call):
    """The call is one that the course allows, and what it expects is true."""
    graph = graph_of(call)
    assert max(call.maze.width, call.maze.height) <= 40
    if name in TRUTH:
        assert call.expected == TRUTH[name](graph)
    elif name == "neighbours":
        assert call.expected == sorted(graph[call.args[0]])
    elif name in SEARCHES:
        assert_sound_route(graph, call)
    else:
        path = call.args[0]
        is_path = bool(path) and path[0] in graph and all(graph.has_edge(*step) for step in pairwise(path))
        assert (call.expected is None) == is_path
        assert is_path or name == "isPath"


def assert_sound_route(graph, call):
    (start, goal), best = call.args[:2], call.expected.best
    rest = nx.single_source_dijkstra_path_length(graph, goal)
    assert start in graph
    assert (best is not None) == (start in rest)
    if best:
        assert (best[0], best[-1]) == (start, goal)
        assert nx.is_simple_path(graph, best)
        assert call.expected.length == pytest.approx(rest[start], rel=1e-12)
    lengths = [length for *_, length in graph.edges(data="weight", default=1)]
    assert all(length > 0 for length in lengths)
    assert sum(lengths) < 1e8
    if isinstance(call.args[-1], Lookup):
        estimate = {cell: call.args[-1].table.get(cell, 0) for cell in graph}
        assert min(estimate.values()) >= 0
        assert all(estimate[cell] <= rest[cell] for cell in rest)
        assert all(abs(estimate[a] - estimate[b]) <= length for a, b, length in graph.edges(data="weight"))


@pytest.mark.parametrize("name", NAMES)
def test_every_case_is_allowed_and_expects_the_truth(name):
    for call in [*public(name), *public(name, "large"), *secret(name)]:
        assert_sound(name, call)


@pytest.mark.parametrize("name", NAMES)
def test_smaller_cases_are_allowed_and_expect_the_truth(name):
    pairs = [(family, call) for family in families(name) if family.smaller for call in examples(family)[::7]]
    smaller = [(call, other) for family, call in pairs for other in islice(family.smaller(call), 0, 24, 2)]
    assert share(smaller, lambda pair: pair[1].size < pair[0].size) > 0.3
    for call, other in smaller:
        assert other.size <= call.size
        assert_sound(name, other)


@pytest.mark.parametrize("name", NAMES)
def test_only_the_large_check_is_too_deep_for_recursion(name):
    assert max(call.size for call in [*public(name), *secret(name)]) <= 300
    if name != "neighbours":
        largest = max(public(name, "large"), key=lambda call: call.size)
        assert largest.size == 1600
        assert max(nx.shortest_path_length(graph_of(largest), (0, 0)).values()) == 1599
        assert COURSE[name].checks[-1].points <= 0.3 * COURSE[name].max_points


@pytest.mark.parametrize("name", NAMES)
def test_shapes_pieces_and_cycles_vary(name):
    calls = public(name)
    assert share(calls, lambda call: call.maze.width > call.maze.height) > 0.15
    assert share(calls, lambda call: call.maze.width < call.maze.height) > 0.1
    assert share(calls, lambda call: not nx.is_connected(graph_of(call))) > 0.1
    assert share(calls, lambda call: not nx.is_forest(graph_of(call))) > 0.15
    assert any(call.size == 1 for call in calls)
    assert any(call.maze.width > 10 for call in calls)
    assert any(call.maze.height > 10 for call in calls)
    assert any(marks_on(call) for call in calls)
    assert any(call.same_object for call in calls)


@pytest.mark.parametrize("name", ["isPath", "isConnected", "hasCycle", "isTree"])
def test_each_yes_or_no_check_has_both_answers(name):
    for check in (check for check in COURSE[name].checks if check.name not in ("oneCell", "large")):
        assert 0.1 < share(public(name, check.name), lambda call: call.expected) < 0.9
    assert 0.15 < share(secret(name), lambda call: call.expected) < 0.85


@pytest.mark.parametrize("name", NAMES)
def test_secret_cases_are_new(name):
    known = {repr((call.maze, call.args)) for call in public(name)}
    assert share(secret(name), lambda call: repr((call.maze, call.args)) in known) < 0.1
    assert min(call.size for call in secret(name)) >= 8


@pytest.mark.parametrize("name", SEARCHES)
def test_searches_mostly_have_a_way_to_go(name):
    calls = public(name)
    assert 0.01 < share(calls, lambda call: call.args[0] == call.args[1]) < 0.1
    assert 0.05 < share(calls, lambda call: call.expected.best is None) < 0.25
    assert share(calls, lambda call: len(call.expected.best or ()) > 3) > 0.25


@pytest.mark.parametrize("name", ["dijkstra", "aStar"])
def test_costs_come_in_every_scale_and_often_matter(name):
    calls = [call for call in public(name, "cheapest", "anyCosts") if call.expected.best]
    totals = [call.expected.length for call in calls]
    assert min(totals) < 1e-6
    assert max(totals) > 9e7
    assert share(calls, lambda call: isinstance(call.expected.length, float)) > 0.1
    assert share(calls, lambda c: len(c.expected.best) > len(nx.shortest_path(graph_of(c), *c.args[:2]))) > 0.2


def test_estimates_run_from_none_to_exact():
    calls = public("aStar", "cheapest")
    tightness = [call.args[3].table.get(call.args[0], 0) / call.expected.length for call in calls]
    assert min(share(tightness, kind) for kind in (lambda t: t == 0, lambda t: 0 < t < 1, lambda t: t == 1)) > 0.1


def test_with_the_worst_tie_break_the_estimate_still_saves_much():
    for call in public("aStar", "savesWork"):
        graph = graph_of(call)
        paid = nx.single_source_dijkstra_path_length(graph, call.args[0])
        by_dijkstra = graph.edges(cell for cell in paid if paid[cell] < call.expected.length)
        assert len(by_dijkstra) >= 1.5 * len(call.expected.needed)


def test_on_the_rings_the_long_way_is_many_times_longer_and_sets_off_both_ways():
    _, *rings = public("dfs", "depthFirst")
    towards = []
    for call in rings:
        short, long = sorted(nx.all_simple_paths(graph_of(call), *call.args), key=len)
        assert len(short) >= 3
        assert len(long) - 1 >= 7 * (len(short) - 1)
        away = [abs(way[1][0] - way[-1][0]) + abs(way[1][1] - way[-1][1]) for way in (short, long)]
        towards.append(away[1] < away[0])
    assert len(rings) == 32
    assert 8 <= sum(towards) <= 24


def test_loading_the_checks_imports_nothing_slow():
    code = "import sys, grader.mazes.search.exercises; print({'networkx', 'hypothesis'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout.strip() == "set()"
