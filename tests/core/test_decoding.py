import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from grader.core.formats.decoding import text_of


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@given(text=st.text("aä█─→∞≤β🐭迷 \n"))
@example(text="β∞\n")
def test_unicode_is_never_taken_for_anything_else(encoding, text):
    assert text_of(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["João Sá\n", "ž·\n", "Zoë Müller;7,5\n", '"\\' * 1000])
def test_windows_text_is_read(text):
    assert text_of(text.encode("cp1252")) == text


@given(st.binary())
def test_any_bytes_give_text_with_one_kind_of_line_end(data):
    assert "\r" not in text_of(data)
