"""Drawn, varied and simplified questions all keep to their annotations."""

from random import Random

import pytest

from grader.course.folder.source_file import SourceFile
from grader.course.one_file.shapes import spots
from grader.course.one_file.signature import Signature
from grader.course.one_file.simplifying import simpler
from grader.course.one_file.values.themes import Theme
from grader.course.one_file.values.variation import Variation
from grader.course.one_file.values.vocabulary import Vocabulary
from grader.host.cases.hypothesis_cases import draw

SOURCE = '''
from collections.abc import Sequence
from typing import Literal

def mixed(a: Sequence[int | None], b: dict[str, list[float]], c: set[str], d: bool, e: Literal["x", 2] = 2):
    """Mixed."""

def dates(day: str, all_of_them: tuple[tuple[str, str], ...]):
    """
    >>> known = (("May", "15"), ("June", "16"))
    >>> dates(all_of_them=known, day="17")
    False
    """

class Shelf:
    """
    >>> shelf = Shelf(2)
    >>> shelf.put("a"); len(shelf)
    1
    >>> shelf.top
    'a'
    """
    def __init__(self, room: int): ...
    def put(self, word: str): ...
    def __len__(self): ...
    @property
    def top(self): ...
'''


@pytest.fixture
def signature_of(tmp_path):
    (tmp_path / "a.py").write_text(SOURCE)
    file = SourceFile(tmp_path / "a.py")
    return lambda name: Signature(file, file.definitions()[name])


def questions(signature):
    chance, vocabulary = Random(0), Vocabulary(signature)
    themes = [Theme(signature, vocabulary, chance) for _ in range(6)]
    variation = Variation(signature.shape, vocabulary, themes, chance)
    drawn = [question for theme in themes for question in draw(theme.strategy(signature.shape), 4, "seed")]
    varied = [variation.of(question) for question in drawn * 5]
    return [*drawn, *varied, *map(variation.crossed, drawn, varied)]


@pytest.mark.parametrize("name", ["mixed", "dates", "Shelf"])
def test_every_question_fits_and_shrinking_ends(signature_of, name):
    signature = signature_of(name)
    found = questions(signature)
    assert all(map(signature.shape.fits, found))
    question = max(found[:24], key=lambda one: len(repr(one)))
    for _ in range(300):
        if (question := next(simpler(question, signature.shape), None)) is None:
            break
        assert signature.shape.fits(question)
    assert question is None


def test_fields_look_like_their_examples(signature_of):
    signature = signature_of("dates")
    assert signature.examples[0][0].args == ("17", (("May", "15"), ("June", "16")))
    for day, dates in questions(signature):
        assert day.isdigit() and all(month.isalpha() and other.isdigit() for month, other in dates)


def test_a_session_with_an_object_is_a_case(signature_of):
    signature = signature_of("Shelf")
    (case,) = signature.examples
    assert [(call.method, call.args) for call in case[:2]] == [("__init__", (2,)), ("put", ("a",))]
    assert [call.method for call in case[2:]] == ["__len__", "@top"]
    assert len(list(spots(signature.question(case), signature.shape))) > 8
