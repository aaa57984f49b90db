import pytest
from teachers_page import TeachersPage, without_threads


@pytest.fixture
def teacher(tmp_path, monkeypatch):
    without_threads(monkeypatch)
    return TeachersPage(tmp_path, exercises=["countEdges", "proofUniquePath"], **{"points.countEdges": 12})
