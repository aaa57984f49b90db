from functools import cache

import pytest
from classroom import WRONG, Classroom

from grader.course.loading import load_course

loaded_once = cache(load_course)  # loading is a third of a small run


@pytest.fixture
def room(tmp_path, capsys, monkeypatch):
    for module in ("teacher.results.folder_contents", "host.local_judge"):
        monkeypatch.setattr(f"grader.{module}.load_course", loaded_once)
    return Classroom(tmp_path, capsys)


@pytest.fixture
def graded(room):
    """Zoë's code is right and Ben's earns nothing. No proof is marked yet."""
    room.hand_in("Zoë Müller")
    room.hand_in("Ben Keller", WRONG)
    room.grade()
    return room
