"""The guest's watcher is plain Python, so it runs natively here."""

import copy
import random

import pytest
from grader.reference.laby import Laby
from hypothesis import given
from hypothesis import strategies as st

from grader.mazes.guest.walls import changed_walls, put_walls
from grader.mazes.guest.watching import watch
from grader.mazes.maze import Maze
from grader.mazes.player.trace import examined_cells, wall_changes
from grader.mazes.subject import as_grid

OPEN, CLOSED = Maze.without_walls(3, 2), Maze.from_edges(3, 2)
ORDER = [(1, 0), (1, 1), (0, 0), (2, 1), (0, 1), (2, 0)]


def told_by(action, maze, kind=Laby, finish=True):
    laby, told = kind(maze.width, maze.height), []
    put_walls(laby, as_grid(maze))
    end = watch(laby, told.append)
    action(laby)
    if finish:
        end()
    return told


def read_directly(laby, c):
    x, y = c
    grid = laby.canGo
    return grid[x][y][0], grid[x][y][1], x and grid[x - 1][y][0], y and grid[x][y - 1][1]


class OwnNeighbours(Laby):
    neighbours = read_directly


@pytest.mark.parametrize(
    ("kind", "look"),
    [
        (Laby, lambda laby, c: [laby.edge(list(c), d) for d in range(4)]),
        (Laby, lambda laby, c: (laby.neighbours(c), str(laby))),
        (OwnNeighbours, lambda laby, c: laby.neighbours(c)),
        (Laby, read_directly),
    ],
)
def test_each_way_to_look_at_a_cell_gives_the_same_trace(kind, look):
    told = told_by(lambda laby: [look(laby, cell) for cell in ORDER], OPEN, kind)
    assert [OPEN.cell(index) for index in examined_cells(OPEN, told)] == ORDER


def test_printing_and_copies_count_for_nothing():
    def action(laby):
        str(laby)
        copy.deepcopy(laby).setEdge((0, 0), 0, False)
        copy.deepcopy(laby.canGo)[0][0][1] = False

    assert told_by(action, OPEN) == []


def by_set_edge(laby):
    laby.setEdge((2, 1), 3)
    laby.setEdge((1, 0), 2)


def by_item(laby):
    laby.canGo[2][0][1] = True
    laby.canGo[0][0][0] = True


def by_pair(laby):
    laby.canGo[2][0] = [False, True]
    laby.canGo[0][0] = (True, False)


def after_a_reset(laby):
    laby.canGo = grid = [[[False, False] for _ in range(2)] for _ in range(3)]
    grid[2][0][1] = True
    grid[0][0][0] = True


@pytest.mark.parametrize("action", [by_set_edge, by_item, by_pair, after_a_reset])
def test_walls_open_in_their_order_even_if_the_call_never_ends(action):
    steps, maze = wall_changes(CLOSED, told_by(action, CLOSED, finish=False))
    assert steps == [4 * CLOSED.index((2, 0)) + 2, 0]
    assert maze.edges() == [((0, 0), (1, 0)), ((2, 0), (2, 1))]


def test_a_grid_that_shares_its_lists_keeps_that_fault():
    def action(laby):
        laby.canGo = [[[False, False]] * 2 for _ in range(3)]
        laby.setEdge((0, 0), 0)

    assert wall_changes(CLOSED, told_by(action, CLOSED))[1].edges() == [((0, 0), (1, 0)), ((0, 1), (1, 1))]


def test_watching_does_not_change_what_a_generator_makes():
    def generate(laby):
        random.seed(1)
        laby.generateGrowing((0, 0), 0.5)

    closed, unwatched = Maze.from_edges(9, 7), Laby(9, 7)
    generate(unwatched)
    steps, maze = wall_changes(closed, told_by(generate, closed))
    assert (len(steps), maze.openings.hex()) == (62, changed_walls(unwatched, 9, 7, b""))


def test_going_round_in_circles_is_cut_short_and_what_follows_is_kept():
    told = told_by(lambda laby: [laby.neighbours(c) for c in [(0, 0), (0, 1)] * 2000 + [(2, 1)]], OPEN)
    steps = examined_cells(OPEN, told)
    assert len(told) < 250
    assert len(steps) < 120
    assert OPEN.cell(steps[-1]) == (2, 1)


@given(st.lists(st.text("crdw0123456789: -٣", max_size=30)))
def test_forged_events_stay_on_the_board(told):
    steps, maze = wall_changes(CLOSED, told)
    assert all(0 <= step < 4 * CLOSED.size for step in steps)
    assert max(maze.openings) <= 3
    assert all(0 <= index < OPEN.size for index in examined_cells(OPEN, told))
