import re
from xml.etree import ElementTree

import pytest
from grader.reference.laby import Laby
from hypothesis import given
from hypothesis import strategies as st

from grader.core.texts import Texts
from grader.course import Message
from grader.mazes.drawing.picture import Picture
from grader.mazes.drawing.svg import CELL, figures, svg
from grader.mazes.drawing.text import draw
from grader.mazes.maze import Maze

EN = Texts("en")
BEND = Maze.from_edges(3, 2, [((0, 0), (1, 0)), ((1, 0), (1, 1))])
OPEN = Maze.without_walls(2, 2)


@st.composite
def mazes(draw, most=5):
    width, height = draw(st.integers(1, most)), draw(st.integers(1, most))
    chance = draw(st.randoms(use_true_random=True))
    return Maze.from_edges(
        width, height, [e for e in Maze.without_walls(width, height).edges() if chance.random() < 0.6]
    )


@st.composite
def pictures(draw):
    maze = draw(mazes(most=24))
    cells = st.tuples(*[st.integers(-1, 5) | st.integers(-(10**30), 10**30)] * 2)
    costs = draw(st.lists(st.floats(1e-9, 1e8) | st.integers(1, 10**8), max_size=8))
    return Picture(
        maze,
        Message("{text}", text=draw(st.text("<&\"' ab\x1b\n", max_size=20))),
        draw(st.none() | cells),
        draw(st.none() | cells),
        draw(st.lists(cells)),
        draw(st.lists(st.tuples(cells, cells))),
        draw(st.lists(cells)),
        draw(st.dictionaries(cells, st.text(max_size=4))),
        dict(zip(maze.edges(), costs, strict=False)),
    )


@given(mazes())
def test_bare_text_is_what_print_writes_with_axes(maze):
    laby = Laby(maze.width, maze.height)
    for a, b in maze.edges():
        laby.setEdge(a, int(a[0] == b[0]))
    assert [line[2:] for line in draw([Picture(maze)], EN).split("\n")[1:]] == str(laby).splitlines()


def test_a_path_shows_its_direction_and_its_faults():
    path = [(0, 0), (1, 0), (1, 1), (2, 1), (3, 1)]
    picture = Picture(BEND, Message("Yours"), (0, 0), (2, 0), path, [((1, 1), (2, 1))], [(0, 1)])
    assert draw([picture], EN).split("\n") == [
        "Yours",
        "    0   1   2",
        "  +---+---+---+",
        "0 | S > * | G |",
        "  +---+ v +---+",
        "1 |[ ]| * X * >",
        "  +---+---+---+",
        "The path leaves the board:",
        "(3, 1) is not a cell.",
        "S start   G goal   * > path   X the wall in question   [ ] the cell in question",
    ]


def test_jumps_returns_and_gaps_are_told():
    text = draw([Picture(Maze(3, 1, b"\1\0\1"), path=[(0, 0), (1, 0), (0, 0), (2, 0)])], EN)
    assert "0 | * = * | * !" in text
    assert "jumps from (0, 0) to (2, 0). The outer wall is open at (2, 0)." in " ".join(text.split())


def test_pictures_stand_side_by_side_only_if_they_fit():
    pair = [Picture(BEND), Picture(BEND)]
    assert [draw(pair, EN, width).count("\n") for width in (34, 33)] == [5, 12]


@pytest.mark.parametrize(
    "costs", [(1, 2.5, 0.125, 30), (1.0000001, 1.0000002, 99999999, 1e-07), (0.3, 0.1 + 0.2, 1, 2)]
)
def test_each_cost_can_be_read_exactly(costs):
    picture = Picture(OPEN, costs=dict(zip(OPEN.edges(), costs, strict=True)))
    for drawn in (draw([picture], EN), re.sub("<[^>]*>", " ", figures([picture], EN))):
        assert set(map(str, costs)) <= set(re.split(r"[\s=]+", drawn))


def test_a_large_maze_is_cut_down_to_the_fault():
    picture = Picture(Maze.from_edges(40, 40), start=(0, 0), bad_cells=[(30, 25)])
    text = draw([picture], EN)
    assert "[ ]|" in text
    assert "Only the part from (21, 19) to (39, 30)" in text
    assert draw([picture], EN, whole=True).count("\n") == 82


def test_the_cut_shows_where_two_paths_part():
    maze, common = Maze.without_walls(60, 2), [(x, 0) for x in range(45)]
    text = draw([Picture(maze, start=(0, 0), path=[*common, last]) for last in [(45, 0), (44, 1)]], EN)
    assert " v " in text


@given(pictures())
def test_any_picture_is_plain_and_small_text_and_well_formed_svg(picture):
    lines = draw([picture], EN).split("\n")
    assert len(lines) < 45
    assert all(len(line) <= 80 and line.isascii() and line.isprintable() for line in lines)
    tags = {element.tag.rpartition("}")[2] for element in ElementTree.fromstring(figures([picture], EN)).iter()}
    assert tags <= {"div", "figure", "figcaption", "b", "span", "svg", "title", "g", "rect", "path", "text"}


@given(mazes())
def test_the_svg_has_exactly_the_closed_walls(maze):
    walls = ElementTree.fromstring(svg(Picture(maze), EN)).findall("{*}path")[-1].get("d")
    drawn = set()
    for x, y, way, length in re.findall(r"M(\d+) (\d+)([hv])(\d+)", walls):
        for i in range(int(length) // CELL):
            u, v = int(x) // CELL + i * (way == "h"), int(y) // CELL + i * (way == "v")
            drawn.add(((u, v - 1), (u, v)) if way == "h" else ((u - 1, v), (u, v)))
    inner = set(Maze.without_walls(maze.width, maze.height).edges())
    assert inner - drawn == set(maze.edges())
    assert len(drawn - inner) == 2 * (maze.width + maze.height)


def test_a_huge_path_makes_no_larger_drawing():
    circle = [(0, 0), (0, 1), (1, 1), (1, 0)]
    assert svg(Picture(OPEN, path=circle * 20_000), EN) == svg(Picture(OPEN, path=circle * 2), EN)
