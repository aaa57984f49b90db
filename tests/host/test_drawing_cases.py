import importlib
import sys

from hypothesis import strategies as st

from grader.host.cases.hypothesis_cases import draw


def test_a_seed_draws_the_same_whatever_is_imported(tmp_path, monkeypatch):
    before = draw(st.integers(), 300, "one")
    (tmp_path / "many_constants.py").write_text(f"VALUES = {list(range(123_400, 123_500))}")
    monkeypatch.syspath_prepend(tmp_path)
    importlib.import_module("many_constants")
    assert draw(st.integers(), 300, "one") == before
    assert draw(st.integers(), 300, "two") != before
    del sys.modules["many_constants"]
