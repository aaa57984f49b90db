import json
from collections import deque, namedtuple
from fractions import Fraction

from hypothesis import given, settings
from hypothesis import strategies as st

from grader.course import Answer, Call, Opaque
from grader.course.subject import NO_OBJECT
from grader.mazes.arguments import Costs, Picks
from grader.mazes.maze import Maze
from grader.mazes.subject import LABY
from grader.sandbox.guest.plain import plain
from grader.sandbox.wire import Accident, outcomes, packed

atoms = st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=4)
keys = atoms | st.tuples(st.integers(), st.integers())
values = st.recursive(
    keys | st.sets(keys), lambda inner: st.lists(inner) | st.tuples(inner) | st.dictionaries(keys, inner), max_leaves=8
)
words = st.sampled_from(
    ["value", "error", "state", "marks", "logs", "changed", "pairs", "set", "dict", "tuple", "other", "0303"]
)
forged = st.recursive(
    atoms | words, lambda inner: st.lists(inner, max_size=4) | st.dictionaries(words, inner), max_leaves=12
)


def through(value):
    return outcomes((Call(),), json.loads(json.dumps([{"value": plain(value)}])), NO_OBJECT)[0].value


@given(values)
def test_plain_data_arrives_as_it_is(value):
    assert through(value) == value
    assert type(through(value)) is type(value)


def test_other_values_arrive_as_their_nearest_plain_kind():
    point = namedtuple("Point", "x y")
    assert through([deque([point(1, 2)]), iter([1]), {3: 4}.keys(), Fraction(1, 2)]) == [[(1, 2)], [1], [3], 0.5]
    assert isinstance(through(object()), Opaque)


@settings(max_examples=200)
@given(
    forged
    | st.lists(st.fixed_dictionaries({"value": forged}, optional=dict.fromkeys(["logs", "state", "changed"], forged)))
)
def test_no_reply_breaks_the_host(reply):
    for args in [(), (Picks((0,)), Costs({((0, 0), (1, 0)): 1}, logged=True))]:
        (outcome,) = outcomes((Call(args, maze=Maze.without_walls(2, 1)),), reply, LABY)
        assert isinstance(outcome, Answer | Accident)


def test_expected_values_stay_outside():
    assert "secret" not in repr(packed((Call((1,), expected="secret"),), NO_OBJECT))
