import gzip
import json
import shutil
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.call import Call
from grader.core.errors import UsageError
from grader.mazes.maze import Maze
from grader.teacher.gradebook.stored.graded import FILE, read_graded, save_graded
from grader.teacher.gradebook.stored.storing import from_json, to_json

PLAIN = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text() | st.binary() | st.fractions() | st.floats(allow_nan=False),
    lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.tuples(st.integers()), inner),
    max_leaves=6,
)


@given(PLAIN)
def test_stored_values_come_back(value):
    call = Call((value, {1, 2}, range(3)), maze=Maze.without_walls(2, 1))
    back = from_json(json.loads(json.dumps(to_json(call, Call))), Call)
    assert back == call and back.maze == call.maze


@pytest.mark.parametrize("name", ["os:system", "grader.__main__:main", "grader.core.texts:Texts", "Texts"])
def test_stored_data_names_only_the_listed_types(name):
    with pytest.raises(KeyError):
        from_json([name, {}], Call)


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(Path(__file__).with_name("version2"), tmp_path / "out")


def text_in(out):
    return gzip.decompress((out / FILE).read_bytes()).decode()


def test_a_class_of_format_2_is_stored_again_whole_and_names_no_module(released):
    before = read_graded(released)
    save_graded(released, before)
    assert read_graded(released) == before and len(before.results) == 2
    assert "grader." not in text_in(released) and '"Written"' not in text_in(released)


@pytest.mark.parametrize("is_stored_again", [False, True])
def test_a_record_that_cannot_be_read_is_an_error_that_names_the_student(released, is_stored_again):
    if is_stored_again:
        save_graded(released, read_graded(released))
    (released / FILE).write_bytes(gzip.compress(text_in(released).replace('Picture"', 'Painting"').encode()))
    with pytest.raises(UsageError, match="Bo Twice"):
        read_graded(released)
