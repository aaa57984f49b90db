import time
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st
from submissions import COURSE, RIGHT, WORDS, judge, starting

from grader.core.program import Program
from grader.student.watch import edited, follow, saves

NAMES = [exercise.name for exercise in COURSE.exercises]


def program(source, **modules):
    return Program("laby.py", source, modules)


def seen(polls):
    time.sleep(0.02)  # a file's time has coarse ticks
    return [found for found in islice(polls, 4) if found]


@pytest.mark.parametrize("code", ["pass", "if ((:", "def helper():\n    pass"])
@pytest.mark.parametrize("name", ["neighbours", "bfs", NAMES[-1]])
def test_the_edited_exercise_is_found(name, code):
    assert edited(program(RIGHT), program(starting(name, code)), NAMES) == [name]


def test_a_changed_helper_points_to_those_that_use_it():
    source = starting("isTree", "tools.count()")
    before, after = (program(source, tools=f"def count():\n    return {n}") for n in (1, 2))
    assert edited(before, after, NAMES) == ["isTree"]
    assert edited(program(RIGHT), program("# my name\n" + RIGHT), NAMES) == []


@given(st.integers(0, len(RIGHT)), st.text(max_size=20))
def test_any_text_can_be_compared(cut, junk):
    half = program(RIGHT[:cut] + junk)
    assert set(edited(program(RIGHT), half, NAMES)) <= set(NAMES) and edited(half, half, NAMES) == []


def test_saves_are_seen_once_and_only_when_complete(tmp_path):
    file, draft = tmp_path / "laby.py", tmp_path / "laby.py~"
    file.write_text("a = 1")
    polls = saves(file, COURSE)
    assert [found.source for found in seen(polls)] == ["a = 1"]
    file.rename(draft)
    assert not seen(polls)
    draft.rename(file)
    assert not seen(polls)
    for text in ("", "import", "import tools"):
        file.write_text(text)
        assert next(polls) is None
    assert [found.source for found in seen(polls)] == ["import tools"]
    (tmp_path / "tools.py").write_text("b = 2")
    assert [found.modules for found in seen(polls)] == [{"tools": "b = 2"}]


def test_a_folder_is_followed_into_its_notebook(tmp_path):
    (tmp_path / "laby.py").write_text("class Laby:\n    def bfs(self):\n        raise NotImplementedError\n")
    polls = saves(tmp_path, COURSE)
    assert [found.file for found in seen(polls)] == ["laby.py"]
    cell = '{"cell_type": "code", "metadata": {}, "outputs": [], "source": "def bfs(self): return 1"}'
    (tmp_path / "laby.ipynb").write_text(f'{{"nbformat": 4, "nbformat_minor": 4, "metadata": {{}}, "cells": [{cell}]}}')
    assert [found.file for found in seen(polls)] == ["laby.ipynb"]


def screens(capsys, *saved):
    """What is shown after each group of saves; those in one group come faster than they can be graded."""
    shown = []

    def polls():
        for group in saved:
            yield from map(program, group)
            text = ""
            while "Ctrl-C" not in (text := text + capsys.readouterr().out).split("Checking")[-1]:
                yield None
            shown.append(text.split("Checking")[-1])

    follow(polls(), judge("neighbours,countEdges,isPath"), WORDS, hints=1)
    return shown


def test_the_edited_exercise_comes_first_even_after_a_half_written_file(capsys):
    first_wrong = starting("countEdges", "return -1")
    both_wrong = starting("isPath", "return None", first_wrong)
    start, _, mending, mended = screens(capsys, [first_wrong], [both_wrong[:900]], [both_wrong], [RIGHT, first_wrong])
    assert "[#x#]" in start and "Fix this first: countEdges" in start and "Hint 1" in start
    assert mending.index("Fix this first: isPath") < mending.index("[#xx]") < mending.index("go on with isPath")
    assert mended.index("isPath") < mended.index("[#x#]") < mended.index("Fix this first: countEdges")


def test_a_key_gives_the_next_hint_and_the_line(capsys):
    wrong, shown = starting("countEdges", "return -1"), [""]

    def polls():
        yield program(wrong)
        while shown[0].count("Ctrl-C") < 3:
            shown[0] += capsys.readouterr().out
            yield None

    follow(polls(), judge("countEdges"), WORDS, hints=0, keys=lambda: "h")
    order = [shown[0].index(text) for text in ("Press h", "Hint 1", "return -1", "Hint 2")]
    assert order == sorted(order)
