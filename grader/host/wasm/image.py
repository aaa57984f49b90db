"""The sandbox's image: its component, compiled once for this machine and cached."""

import ctypes
import sys
import zlib
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path

import wasmtime
from wasmtime._ffi import dll
from wasmtime.component import Component

from grader.core.digest import digest
from grader.core.texts import Texts, run_language
from grader.host.cache import cache_folder, forget_old, recall, remember
from grader.host.files import write_atomically
from grader.host.wasm.deep_stack import WASM_STACK_BYTES
from grader.sandbox import component


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.memory_may_move = False  # the reservation covers all 32 bits, and the compiler can rely on it
    config.max_wasm_stack = WASM_STACK_BYTES
    # Past 2 MB, which 1,600 calls through `functools.cache` outgrow, wasmtime wants this raised too. It has no wrapper.
    dll.wasmtime_config_async_stack_size_set(config.ptr(), ctypes.c_uint64(WASM_STACK_BYTES))
    return wasmtime.Engine(config)


def image_path(extension: Path | None) -> Path:
    return cache_folder() / "sandbox" / f"{_name(extension)}.bin"


@cache
def _name(extension: Path | None) -> str:
    return digest(component.name_of(extension), Path(__file__).read_bytes(), sys.platform)


@cache
def image(extension: Path | None) -> Component:
    """`extension` is the course's `guest`."""
    path = image_path(extension)
    with suppress(OSError, wasmtime.WasmtimeError):
        if found := _loaded(path):
            return found
    with _lock(path):
        try:
            if found := _loaded(path):  # another process has made it meanwhile
                return found
        except (OSError, wasmtime.WasmtimeError) as error:  # as one made by another wasmtime, or for another processor
            _say("host.image_unusable", path=str(path), problem=" ".join(str(error).split())[:300])
        return _compiled(path, extension)


def portable(extension: Path | None) -> bytes:
    """The component, gzipped. Only changed guest code, or a course's own, has to be built."""
    name = component.name_of(extension)
    if (component.PREBUILT / name).exists():
        return (component.PREBUILT / name).read_bytes()
    with _lock(cache_folder() / "sandbox" / name):
        made: bytes | None = recall("sandbox", name)
        if made is None:
            remember("sandbox", name, made := component.packed(extension))
    return made


def _loaded(path: Path) -> Component | None:
    """The image is native code, so a damaged one must never run. Its checksum is read whenever the file was touched."""
    checksum, stamp = recall("sandbox", path.stem) or (None, None)
    if checksum is None or not path.exists():
        return None
    if stamp != _stamp(path):
        if checksum != zlib.crc32(path.read_bytes()):
            raise OSError("wrong checksum")
        remember("sandbox", path.stem, (checksum, _stamp(path)))
    try:
        return Component.deserialize_file(engine(), str(path))  # instances then share the image's memory
    except wasmtime.WasmtimeError:  # a system may deny mapping a file as code
        return Component.deserialize(engine(), path.read_bytes())


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _compiled(path: Path, extension: Path | None) -> Component:
    import gzip

    _say("start.building")
    forget_old("sandbox")
    made = Component(engine(), gzip.decompress(portable(extension)))
    native = bytes(made.serialize())
    try:
        write_atomically(path, native)
        remember("sandbox", path.stem, (zlib.crc32(native), _stamp(path)))
        return _loaded(path) or made
    except (OSError, wasmtime.WasmtimeError) as error:
        _say("host.image_not_kept", path=str(path), problem=" ".join(str(error).split())[:300])
        return made


def _lock(path: Path) -> AbstractContextManager[object]:
    from filelock import FileLock

    path.parent.mkdir(exist_ok=True)
    return FileLock(path.with_suffix(".lock"))


def _say(key: str, **values: str) -> None:
    print(Texts(run_language.get())(key, **values), file=sys.stderr, flush=True)
