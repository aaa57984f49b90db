"""The sandbox's image: CPython and the guest code, compiled once for this machine and cached."""

import ctypes
import sys
import zlib
from functools import cache
from pathlib import Path

import wasmtime
from wasmtime._ffi import dll
from wasmtime.component import Component

from grader.core.digest import digest, digest_of_files
from grader.core.errors import GraderError
from grader.core.message import Message
from grader.core.package import PACKAGE
from grader.core.texts import Texts, run_language
from grader.host.cache import cache_folder, forget_old, recall, remember
from grader.host.files import write_atomically
from grader.host.wasm.deep_stack import WASM_STACK_BYTES

_GUEST = PACKAGE / "sandbox" / "guest"
_BUILDER = "0.25.1"  # componentize-py, as pinned. Asking for its version would cost a check a tenth of its time


@cache
def engine() -> wasmtime.Engine:
    config = wasmtime.Config()
    config.consume_fuel = True
    config.memory_may_move = False  # the reservation covers all 32 bits, and the compiler can rely on it
    config.max_wasm_stack = WASM_STACK_BYTES
    # Past 2 MB, which 1,600 calls through `functools.cache` outgrow, wasmtime wants this raised too. It has no wrapper.
    dll.wasmtime_config_async_stack_size_set(config.ptr(), ctypes.c_uint64(WASM_STACK_BYTES))
    return wasmtime.Engine(config)


@cache
def image(extension: Path | None) -> Component:
    """`extension` is the course's `guest`."""
    own = extension.rglob("*.py") if extension else ()
    sources = digest_of_files([*_GUEST.rglob("*.py"), *_GUEST.glob("*.wit"), *own, Path(__file__)])
    path = cache_folder() / "sandbox" / f"{digest(sources, _BUILDER, sys.platform)}.bin"
    if component := _loaded(path):
        return component
    from filelock import FileLock

    path.parent.mkdir(exist_ok=True)
    print(Texts(run_language.get())("start.building"), file=sys.stderr, flush=True)
    with FileLock(path.with_suffix(".lock")):
        return _loaded(path) or _built(path, extension)


def _loaded(path: Path) -> Component | None:
    """The image is native code, so a damaged one must never run. Its checksum is read whenever the file was touched."""
    try:
        checksum, stamp = recall("sandbox", path.stem) or (None, None)
        if stamp != _stamp(path):
            if checksum != zlib.crc32(path.read_bytes()):
                return None
            remember("sandbox", path.stem, (checksum, _stamp(path)))
        return Component.deserialize_file(engine(), str(path))
    except (OSError, wasmtime.WasmtimeError):  # also one made by another wasmtime, or for another processor
        return None


def _stamp(path: Path) -> tuple[int, int, int]:
    status = path.stat()
    return status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _built(path: Path, extension: Path | None) -> Component:
    forget_old("sandbox")
    component = Component(engine(), _componentized(extension))
    native = bytes(component.serialize())
    write_atomically(path, native)
    remember("sandbox", path.stem, (zlib.crc32(native), _stamp(path)))
    return _loaded(path) or component  # from a file, instances share the image's memory


def _componentized(extension: Path | None) -> bytes:
    import os
    import shutil
    import subprocess
    import tempfile

    with tempfile.TemporaryDirectory(prefix="laby-build-") as scratch:
        folder = Path(scratch)
        guest, compiled = folder / "code" / "_sandbox", shutil.ignore_patterns("__pycache__")
        shutil.copytree(_GUEST, guest, ignore=compiled)
        if extension:
            shutil.copytree(extension, guest / "subject", ignore=compiled)  # a package hides the module of its name
        (folder / "code" / "_sandbox_app.py").write_text("from _sandbox.app import WitWorld\n", "utf-8")
        (folder / "empty" / "lib" / "site-packages").mkdir(
            parents=True
        )  # or the builder would look through the host's packages
        tool = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
        job = [
            "-d",
            str(_GUEST / "world.wit"),
            "-w",
            "guest",
            "componentize",
            "-p",
            "code",
            "_sandbox_app",
            "-o",
            "out",
        ]
        environment = {**os.environ, "VIRTUAL_ENV": str(folder / "empty"), "RUST_BACKTRACE": "0"}
        run = subprocess.run([*tool, *job], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if run.returncode:
            print(run.stderr.decode(errors="replace")[-2000:], file=sys.stderr)
            raise GraderError(Message("host.not_built"))
        return (folder / "out").read_bytes()
