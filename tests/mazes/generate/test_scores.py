"""Points and diagnoses, through the sandbox."""

import pytest
from submissions import COURSE, feedback, graded, having, starting

from grader.core.texts import LANGUAGES, Texts

GENERATORS = {"generateSearch": ", start", "generateGrowing": ", start, newest", "generateKruskal": ""}
OPENING = """
def {name}(self{params}):
    for x in range(self.width):
        for y in range(self.height):
            self.setEdge((x, y), 0, {right})
            self.setEdge((x, y), 1, {down})
"""
GROWING = """
def generateGrowing(self, start, newest):
    inside, todo = {inside}, [start]
    while todo:
        cell = {pick}
        around = [(d, self.move(cell, d)) for d in {directions}]
        if ways := [(d, other) for d, other in around if self.onBoard(other) and other not in inside]:
            d, other = random.choice(ways)
            self.setEdge(cell, d)
            inside.add(other)
            todo.append(other)
        else:
            todo.remove(cell)
"""
AS_STATED = {
    "inside": "{start}",
    "pick": "todo[-1] if random.random() < newest else random.choice(todo)",
    "directions": "range(4)",
}


def points_for_opening(name, right, down):
    return graded(having(OPENING.format(name=name, params=GENERATORS[name], right=right, down=down)), name).points


@pytest.mark.parametrize("name", GENERATORS)
def test_no_wall_and_every_wall_earn_nothing(name):
    assert points_for_opening(name, False, False) == points_for_opening(name, True, True) == 0


def test_a_comb_earns_nothing():
    assert [points_for_opening(name, "y == 0", True) for name in GENERATORS] == [0, 0, 0]


@pytest.mark.parametrize("name", GENERATORS)
def test_a_seed_of_its_own_is_one_slip_and_is_shown_on_a_small_maze(name):
    result = graded(starting(name, "random.seed(42)"), name)
    assert result.points == 8.5
    assert feedback(result).diagnosis.key == "generate.cause.seeded_or_fixed"
    assert feedback(result).case[-1].size == 16


def test_failing_only_the_large_maze_costs_one_point():
    result = graded(starting("generateSearch", "assert self.width * self.height <= 400"), "generateSearch")
    assert result.points == result.max_points - 1


def test_a_gap_in_the_outer_wall_is_not_taken_for_a_missing_tree():
    result = graded(starting("generateKruskal", "self.canGo[-1][-1][0] = True"), "generateKruskal")
    assert {check.name for check in result.exercises[0].checks if check.feedback} == {"outer_wall"}


@pytest.mark.parametrize(
    ("slip", "cause"),
    [
        ({"inside": "set()"}, "start_unmarked"),
        ({"directions": "range(3)"}, "direction_missing"),
        ({"directions": "(0, 1)"}, "direction_missing"),
        ({"pick": "todo[-1] if random.random() > newest else random.choice(todo)"}, "turned_round"),
        ({"pick": "todo[-1] if random.random() < newest else todo[0]"}, "oldest_for_random"),
        ({"pick": "todo[-1] if newest > 0.5 else random.choice(todo)"}, "all_or_nothing"),
        ({"pick": "todo[-1] if random.random() < int(newest) else random.choice(todo)"}, "no_probability"),
    ],
)
@pytest.mark.long(but=2)
def test_a_slip_in_growing_is_named_and_earns_partial_credit(slip, cause):
    result = graded(having(GROWING.format(**AS_STATED | slip)), "generateGrowing")
    assert feedback(result).diagnosis.key == f"generate.cause.{cause}"
    assert 0 < result.points < result.max_points


@pytest.mark.parametrize(
    ("column", "in_range", "cause"),
    [
        ("[[False] * self.height] * self.width", "self.onBoard((x, y))", "shared_rows"),
        ("[[False] * self.height for _ in self.mark]", "x < self.width and y < self.height", "negative_index"),
        (
            "[[False] * self.height for _ in self.mark]",
            "0 < x < self.width and 0 <= y < self.height",
            "border_left_out",
        ),
    ],
)
def test_a_slip_with_the_grid_is_named(column, in_range, cause):
    source = having(f"""
        def generateSearch(self, start):
            inside, todo = {column}, [start]
            inside[start[0]][start[1]] = True
            while todo:
                cell = todo.pop(random.randrange(len(todo)))
                for d in range(4):
                    x, y = self.move(cell, d)
                    if {in_range} and not inside[x][y]:
                        inside[x][y] = True
                        self.setEdge(cell, d)
                        todo.append((x, y))
    """)
    assert feedback(graded(source, "generateSearch")).diagnosis.key.endswith(f".cause.{cause}")


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_check_has_a_title_and_every_exercise_hints(lang):
    texts = Texts(lang)
    for name in GENERATORS:
        assert len(texts.entry(f"generate.hints.{name}")) == 3
        assert all(texts.entry(f"generate.check.{check.name}") for check in COURSE[name].checks)


@pytest.mark.parametrize("name", ["generateSearch", "generateGrowing"])
def test_growing_from_another_cell_is_one_slip(name):
    (result,) = graded(starting(name, "start = (0, 0)"), name).exercises
    assert (result.points, result.first_problem.name) == (8.5, "from_start")


def test_a_generator_without_chance_misses_the_central_idea():
    source = having(GROWING.format(**AS_STATED | {"pick": "todo[-1]"}).replace("random.choice(ways)", "ways[0]"))
    (result,) = graded(source, "generateGrowing").exercises
    assert (result.points, result.reason.key) == (4.75, "points.no_chance")
