import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.course.folder import edition as module
from grader.course.folder.edition import Edition, edition


@pytest.fixture
def installed(tmp_path, monkeypatch):
    package = tmp_path / "package"
    (package / "own_course").mkdir(parents=True)
    (package / "edition.toml").write_text('[tool.laby]\nlang = "de"\nonly = ["graphs"]\n')
    monkeypatch.setattr(module, "BUILT_IN", package / "edition.toml")
    monkeypatch.setattr(module, "OWN_COURSE", package / "own_course")
    return Edition("de", ("graphs",), package / "own_course")


def test_the_teachers_install_has_no_edition(tmp_path):
    assert edition(tmp_path) == Edition("en", (), None)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_a_second_handouts_folder_sets_language_and_exercises_but_never_the_course(tmp_path, installed, encoding):
    text = '# Zoë\r\n[tool.laby]\r\nlang = "EN"\r\nonly = []\r\ncourse = "own_course"\r\n'
    (tmp_path / "pyproject.toml").write_bytes(text.encode(encoding))
    (tmp_path / "own_course").mkdir()
    assert edition(tmp_path) == edition(tmp_path / "laby.py") == Edition("en", (), installed.course)
    assert edition() == installed


@pytest.mark.parametrize(
    "text",
    ["[tool", "tool = 3", "[tool]\nlaby = 'x'", "[tool.laby]\nlang = '../x'\nonly = [1]", "a = " + "[" * 9000],
    ids=range(5),
)
def test_nonsense_changes_nothing(tmp_path, installed, text):
    (tmp_path / "pyproject.toml").write_text(text)
    assert edition(tmp_path) == installed


@given(st.sampled_from([b"", b"[tool.laby]\nlang = ", b"[tool.laby]\nonly = ["]), st.binary(max_size=30))
def test_any_file_gives_a_usable_edition(tmp_path, start, rest):
    (tmp_path / "pyproject.toml").write_bytes(start + rest)
    assert edition(tmp_path).lang in ("en", "de")
