import pytest
from grader.reference.laby import Laby
from hypothesis import example, given, settings
from hypothesis import strategies as st

from grader.core.texts import Texts
from grader.mazes.maze import Maze
from grader.mazes.maze_file import MAX_BYTES, MAX_SIDE, MalformedMaze, parse_maze, read_maze

SAMPLE = """\
+---+---+---+
| S     | G |
+---+   +   +
| G | x     |
+---+---+---+
"""
EDGES = [((0, 0), (1, 0)), ((1, 0), (1, 1)), ((1, 1), (2, 1)), ((2, 0), (2, 1))]


def facts(file):
    return file.maze, file.start, file.goals


@given(st.integers(1, 6), st.integers(1, 6), st.randoms(use_true_random=False))
def test_reads_what_print_writes(width, height, chance):
    laby = Laby(width, height)
    edges = [edge for edge in Maze.without_walls(width, height).edges() if chance.random() < 0.5]
    for a, b in edges:
        laby.setEdge(a, int(a[0] == b[0]))
        laby.mark[a[0]][a[1]] = chance.choice(" *|+o-x")
    assert facts(parse_maze(str(laby))) == (Maze.from_edges(width, height, edges), None, ())


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE.encode(),
        SAMPLE.replace("+", "o").encode(),
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.replace("\n", "\r\r\n").encode(),
        SAMPLE.replace("\n", " \t \n").encode() + b"\n \n",
        SAMPLE.rstrip().encode(),
        SAMPLE.lower().encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace(" ", "\xa0").encode(),
        f"Zürich, Final\n-------------\n\n{SAMPLE}\nS is the start\n".encode("cp1252"),
        "".join(f"    {line}\n" for line in SAMPLE.splitlines()).encode(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_maze(tmp_path, saved):
    (tmp_path / "maze.txt").write_bytes(saved)
    assert facts(read_maze(tmp_path / "maze.txt")) == (Maze.from_edges(3, 2, EDGES), (0, 0), ((2, 0), (0, 1)))


def test_gaps_in_the_outer_wall_are_closed_and_counted():
    file = parse_maze("o   o---o\n\no---o   o\n|   |\no---o   o\n")
    assert (file.maze, file.gaps) == (Maze.from_edges(2, 2, [((0, 0), (1, 0)), ((1, 0), (1, 1))]), 5)


@pytest.mark.parametrize(
    ("text", "line", "column", "problem"),
    [
        ("", 1, 1, "no_maze"),
        ("print(maze)\n", 1, 1, "no_maze"),
        (SAMPLE[14:], 1, 1, "no_top"),
        (SAMPLE[:-14], 5, 1, "cut_off"),
        (SAMPLE[:-6], 5, 9, "post"),
        (SAMPLE.replace("+---+   +   +", "+---+ - +   +"), 3, 7, "floor"),
        (SAMPLE.replace("+---+   +   +", "+---+   x   +"), 3, 9, "post"),
        (SAMPLE.replace("| G | x", "| G # x"), 4, 5, "side"),
        (SAMPLE.replace("| G | x     |", "| G | x     |   |"), 4, 17, "too_long"),
        (SAMPLE.replace("| G | x     |", "| G | x    |"), 4, 12, "shifted"),
        (SAMPLE.replace("| S     | G |", "| S    | G  |"), 2, 8, "shifted"),
        (SAMPLE.replace("| G | x     |\n", ""), 4, 1, "no_row"),
        (SAMPLE.replace("x", "S"), 4, 7, "second_start"),
        (f"{SAMPLE}\n{SAMPLE}", 7, 1, "second_maze"),
        (f"title\n\n  {SAMPLE}", 4, 1, "indent"),
        (str(Laby(MAX_SIDE + 1, 1)), 1, 4 * MAX_SIDE + 2, "too_large"),
        (str(Laby(1, MAX_SIDE + 1)), 2 * MAX_SIDE + 2, 1, "too_large"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else None,
)
def test_a_malformed_file_gets_its_line_and_column(text, line, column, problem):
    with pytest.raises(MalformedMaze) as caught:
        parse_maze(text)
    error = caught.value
    assert (error.line, error.column, error.message.key) == (line, column, f"maze_file.{problem}")
    assert Texts("de").entry(error.message.key)


def test_a_huge_file_is_refused(tmp_path):
    (tmp_path / "maze.txt").write_bytes(SAMPLE.encode().ljust(MAX_BYTES + 1))
    with pytest.raises(MalformedMaze, match="too_large"):
        read_maze(tmp_path / "maze.txt")


@settings(max_examples=300)
@given(st.lists(st.tuples(st.integers(0, len(SAMPLE)), st.integers(0, 15), st.text("+o-| SG\n\t\0é", max_size=5))))
@example([(0, 13, "---+")])
def test_any_edit_gives_a_sound_maze_or_a_place_in_the_file(edits):
    text = SAMPLE
    for position, length, new in edits:
        text = text[:position] + new + text[position + length :]
    try:
        file = parse_maze(text)
    except MalformedMaze as error:
        assert 1 <= error.line <= text.count("\n") + 2
        assert error.column >= 1
    else:
        assert file.maze.size >= 1
        assert all(map(file.maze.on_board, [*file.goals, file.start or (0, 0)]))
