"""The facts about one maze, against networkx and against every run of the algorithm on a tiny board."""

from itertools import combinations

import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course import Answer
from grader.mazes.generate import measures, trees
from grader.mazes.generate.cases import Board, board_of, smaller
from grader.mazes.generate.chance import spanning_trees
from grader.mazes.maze import Maze, edge_between


@st.composite
def rooted_trees(draw):
    width, height = draw(st.integers(2, 6)), draw(st.integers(2, 6))
    grid = nx.grid_2d_graph(width, height)
    order = draw(st.permutations(list(grid.edges)))
    nx.set_edge_attributes(grid, {edge: place for place, edge in enumerate(order)}, "weight")
    return width, height, nx.minimum_spanning_tree(grid), draw(st.sampled_from(list(grid)))


@given(rooted_trees())
def test_measures_agree_with_networkx(drawn):
    width, height, graph, root = drawn
    tree = trees.tree_of(Maze.from_edges(width, height, graph.edges), root)
    depth, rooted = nx.shortest_path_length(graph, root), nx.bfs_tree(graph, root)
    closed = [wall for wall in nx.grid_2d_graph(width, height).edges if not graph.has_edge(*wall)]
    forks = {fork for wall in closed if (fork := nx.lowest_common_ancestor(rooted, *wall)) not in wall}
    bends = [(a, c) for a, b in rooted.edges for c in rooted[b]]

    assert measures.dead_ends(tree) == sum(degree == 1 for _, degree in graph.degree)
    assert measures.distance(tree) == pytest.approx(nx.average_shortest_path_length(graph))
    assert measures.detours(tree) == sum(d > abs(x - root[0]) + abs(y - root[1]) for (x, y), d in depth.items())
    assert measures.across(tree) == sum(a[1] == b[1] for a, b in graph.edges)
    assert measures.straight(tree) == sum(a[0] == c[0] or a[1] == c[1] for a, c in bends)
    assert measures.forks(tree) == len(forks)
    assert measures.depth_first(tree) == (not forks)


@given(st.integers(1, 4), st.integers(1, 4), st.data())
def test_the_three_tree_checks_agree_with_networkx(width, height, data):
    graph = nx.grid_2d_graph(width, height)
    graph.remove_edges_from([edge for edge in list(graph.edges) if data.draw(st.integers(0, 3)) == 0])
    trial = Board(width, height, (0, 0)).call(1), Answer(maze=Maze.from_edges(width, height, graph.edges))

    assert (trees.edge_count(*trial) is None) == (len(graph.edges) == len(graph) - 1)
    assert (trees.connected(*trial) is None) == nx.is_connected(graph)
    assert (trees.no_cycle(*trial) is None) == nx.is_forest(graph)
    assert (trees.is_tree(*trial) is None) == nx.is_tree(graph)


def every_search(grid, todo, joined, edges):
    if not todo:
        yield edges
    for cell in todo:
        new = set(grid[cell]) - joined
        yield from every_search(grid, todo - {cell} | new, joined | new, edges | {edge_between(cell, n) for n in new})


def every_depth_first(grid, todo, joined, edges):
    if not todo:
        yield edges
    elif not (free := set(grid[todo[-1]]) - joined):
        yield from every_depth_first(grid, todo[:-1], joined, edges)
    else:
        for new in free:
            yield from every_depth_first(grid, [*todo, new], joined | {new}, edges | {edge_between(todo[-1], new)})


@pytest.mark.parametrize("start", [(0, 0), (1, 0), (1, 1)])
def test_the_traces_admit_exactly_the_trees_that_their_algorithms_can_make(start):
    board, grid = Board(3, 3, start), nx.grid_2d_graph(3, 3)
    runs = {
        trees.all_neighbours: every_search(grid, {start}, {start}, set()),
        trees.corridors: every_depth_first(grid, [start], {start}, set()),
    }
    assert len(spanning_trees(board)) == 192
    for rule, made in runs.items():
        admitted = {maze for maze in spanning_trees(board) if rule(board.call(1), Answer(maze=maze)) is None}
        assert admitted == {Maze.from_edges(3, 3, edges) for edges in made}


def test_the_picture_marks_the_cycle_and_the_cells_cut_off():
    ring = [edge_between(a, b) for a, b in combinations([(0, 0), (0, 1), (1, 0), (1, 1)], 2) if sum(a + b) % 2]
    finding = trees.no_cycle(Board(3, 2, (0, 0)).call(1), Answer(maze=Maze.from_edges(3, 2, ring)))
    assert sorted(finding.pictures[0].bad_steps) == sorted(ring)
    assert finding.pictures[0].bad_cells == [(2, 0), (2, 1)]


@pytest.mark.parametrize("rule", [trees.edge_count, trees.outer_wall, trees.is_maze, trees.corridors])
def test_wrecked_walls_are_a_finding(rule):
    assert rule(Board(2, 2, (0, 0)).call(1), Answer(maze=None)).key == "generate.wrecked"


@given(st.integers(1, 40), st.integers(1, 40), st.data())
def test_smaller_questions_are_valid_and_smaller(width, height, data):
    start = data.draw(st.tuples(st.integers(0, width - 1), st.integers(0, height - 1)))
    board = Board(width, height, start, 0)
    calls = list(smaller(board.call(1)))
    assert bool(calls) == (board.size > 1)
    for call in calls:
        assert call.size < board.size and call.maze.on_board(call.args[0]) and board_of(call).newest == 0
