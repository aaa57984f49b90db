"""The cached image, with a component of no content in place of Python."""

import gzip
import zlib

import pytest
import wasmtime

from grader.host import cache
from grader.host.wasm import image


@pytest.fixture
def start(tmp_path, monkeypatch, capsys):
    """As a new process would. Gives whether it compiled, and what it said."""
    compiled = []
    empty = gzip.compress(wasmtime.wat2wasm("(component)"))
    monkeypatch.setattr(image, "portable", lambda extension: compiled.append(True) or empty)
    for module in (image, cache):
        monkeypatch.setattr(module, "cache_folder", lambda: tmp_path)

    def started():
        compiled.clear()
        assert image.image.__wrapped__(None)
        return bool(compiled), capsys.readouterr().err

    assert started()[0]
    return started


def test_an_image_that_cannot_be_mapped_is_read(start, monkeypatch):
    def denied(*args):
        raise wasmtime.WasmtimeError("Access denied")

    monkeypatch.setattr(image.Component, "deserialize_file", denied)
    assert start() == (False, "")


@pytest.mark.parametrize("is_damaged", [False, True])
def test_an_image_that_is_damaged_or_foreign_is_replaced_once(start, tmp_path, is_damaged):
    other_engine = wasmtime.Engine()  # refused as one for another processor is
    foreign = bytes(image.Component(other_engine, "(component)").serialize())
    [path] = tmp_path.glob("sandbox/*.bin")
    path.unlink()
    path.write_bytes(foreign)
    cache.remember("sandbox", path.stem, (zlib.crc32(foreign) + is_damaged, None))
    has_compiled, said = start()
    assert has_compiled and ("checksum" if is_damaged else "cannot be used") in said
    assert start() == (False, "")
