"""A remembered result is used only while nothing that it depends on has changed."""

import pytest
from submissions import RIGHT, graded, having, not_passed, starting

from grader.host.cache import cache_folder, recall, remember


def test_breaking_a_helper_takes_the_pass_back():
    assert not_passed(graded(RIGHT, "isTree")) == []
    assert not_passed(graded(starting("_countComponents", "return 1"), "isTree")) == ["isTree"]


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-3], lambda data: data.replace(b"pass", b"fail")]
)
def test_a_damaged_entry_is_no_entry(damage, request):
    key = f"damaged-{request.node.callspec.indices['damage']}"
    remember("tests", key, "pass")
    assert recall("tests", key) == "pass"
    path = cache_folder() / "tests" / key
    path.write_bytes(damage(path.read_bytes()))
    assert recall("tests", key) is None
    path.unlink()


def test_one_exercise_cannot_help_another():
    source = starting("neighbours", "random.helped = True", having("def countEdges(self):\n    return -1"))
    right = "return sum(right + down for column in self.canGo for right, down in column)"
    source = starting("countEdges", f"random.helped\n{right}", source)
    assert not_passed(graded(source, "neighbours,countEdges")) == ["countEdges"]


def test_each_exercise_has_the_program_loaded_anew():
    source = "SEEN = []\n" + starting("countEdges", "assert not SEEN", starting("neighbours", "SEEN.append(1)"))
    assert not_passed(graded(source, "neighbours,countEdges")) == []
