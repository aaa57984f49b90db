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
from grader.mazes.player.trace import looks_at, wall_changes
from grader.mazes.subject import as_grid

OPEN, CLOSED = Maze.without_walls(3, 2), Maze.from_edges(3, 2)


def told_by(action, maze, finish=True):
    laby, told = Laby(maze.width, maze.height), []
    put_walls(laby, as_grid(maze))
    end = watch(laby, told.append)
    action(laby)
    if finish:
        end()
    return told


@pytest.mark.parametrize(
    ("look", "steps"),
    [
        (lambda laby: (laby.edge((1, 0), 2), laby.edge([0, 0], 0), laby.edge((0, 0), 3)), [0, 0]),
        (lambda laby: (laby.canGo[-1][0][0], laby.canGo[0][-1][-1], laby.canGo[-1][0][1]), [17]),
        (lambda laby: (any(laby.canGo[0][0]), True in laby.canGo[0][0], sum(laby.canGo[0][0])), [0, 0, 0, 1]),
        (lambda laby: (laby.canGo[0][0] == [True, True], laby.canGo[0][0][1:]), [0, 1, 1]),
        (lambda laby: copy.deepcopy(laby).setEdge((0, 0), 0, False), [0, 1, 4, 8, 9, 12, 17]),
        (lambda laby: (str(laby), laby.setEdge((0, 0), 0)), []),
    ],
    ids=["edge", "outer wall", "items", "whole pair", "copy", "printing"],
)
def test_each_read_of_an_inner_wall_is_one_look(look, steps):
    told = told_by(look, OPEN)
    assert (looks_at(OPEN, told).steps, wall_changes(OPEN, told)[0]) == (steps, [])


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


def test_going_round_in_circles_is_cut_short_but_counted_and_what_follows_is_kept():
    told = told_by(lambda laby: [laby.neighbours(c) for c in [(0, 0), (0, 1)] * 2000 + [(2, 1)]], OPEN)
    looks = looks_at(OPEN, told)
    assert len(looks.steps) < 2100
    assert (looks.count, len(looks.walls), looks.steps[-1]) == (8002, 5, 17)


@given(st.lists(st.text("+prdw0123456789: -٣", max_size=30)))
def test_forged_events_stay_on_the_board(told):
    steps, maze = wall_changes(CLOSED, told)
    assert all(0 <= step < 4 * CLOSED.size for step in steps)
    assert max(maze.openings) <= 3
    assert all(step < 4 * OPEN.size for step in looks_at(OPEN, told).steps)
