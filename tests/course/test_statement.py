"""What a statement's words ask for."""

import pytest

from grader.course.folder.source_file import SourceFile
from grader.course.one_file.exercises import is_program
from grader.course.one_file.statement import leaves_arguments_alone, names_attribute, quotes
from grader.course.one_file.values.vocabulary import special_letters_in


@pytest.mark.parametrize(
    ("statement", "is_said"),
    [
        ("The list itself must not be\nchanged.", True),
        ("The list that was passed in stays as it is.", True),
        ("Return a new list.", True),
        ("Don't modify numbers.", True),
        ("Die Liste darf dabei nicht verändert werden.", True),
        ("Verändere die übergebene Liste nicht.", True),
        ("Return the numbers that are not even.", False),
        ("Count how often the sign changes.", False),
    ],
)
def test_arguments_are_left_alone_only_if_it_says_so(statement, is_said):
    assert leaves_arguments_alone(statement) == is_said


@pytest.mark.parametrize(
    ("statement", "is_named"),
    [
        ("The attribute level holds the charge.", True),
        ("Hat die Attribute name\nund level.", True),
        ("Attributes:\n    name: who\n    level: how full", True),
        (">>> Battery().level\n100", True),
        ("It has the attribute name. Its level is at most 100.", False),
        ("Call battery.level() to see it.", False),
    ],
)
def test_a_word_of_the_prose_is_no_attribute(statement, is_named):
    assert names_attribute(statement, "level") == is_named


def test_a_message_counts_where_it_is_quoted():
    assert quotes('Raise ValueError("no\n    numbers").', "no numbers") and quotes("ValueError: empty\n", "empty")
    assert not quotes("Raise ValueError if there are no numbers.", "no numbers")


def test_umlauts_are_drawn_where_they_are_named():
    assert special_letters_in("Zähle ä, ö und 'é'.") == ["ä", "ö", "é"] and "Ü" in special_letters_in("Auch Umlaute.")
    assert special_letters_in("Zähle die Wörter.") == []


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ('"""Greet."""\nprint("Hi")', True),
        ('"""Greet."""\ndef main(): print("Hi")\nif __name__ == "__main__": main()', True),
        ('"""Typed:"""\ndef f(n: int):\n  """Say."""\nprint(f(1))', True),
        ('"""Lists."""\ndef f(n: int):\n  """Say."""\ndef main(): f(1)\nif __name__ == "__main__": main()', False),
        ('"""Helpers."""\nTABLE = dict(a=1)', False),
        ('print("Hi")', False),
    ],
)
def test_a_trial_of_functions_makes_no_program(tmp_path, source, verdict):
    (tmp_path / "a.py").write_text(source)
    assert is_program(SourceFile(tmp_path / "a.py")) == verdict
