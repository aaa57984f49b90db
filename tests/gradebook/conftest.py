import pytest
from classroom import WRONG, Classroom


@pytest.fixture
def room(tmp_path, capsys):
    return Classroom(tmp_path, capsys)


@pytest.fixture
def graded(room):
    """Zoë's code is right and Ben's earns nothing. No proof is marked yet."""
    room.hand_in("Zoë Müller")
    room.hand_in("Ben Keller", WRONG)
    room.grade()
    return room
