"""CPython with the guest code, as a WebAssembly component that is the same for every computer.

Making it takes longer than all else in a first check, so an install and a handout carry it ready-made. `setup.py` runs
this module before any dependency is installed.
"""

import os
import sys
from pathlib import Path

from grader.core.digest import digest
from grader.core.errors import GraderError, UsageError
from grader.core.message import Message

BUILDER = "componentize-py==0.25.1"
PREBUILT = Path(__file__).with_name("prebuilt")
_GUEST = Path(__file__).with_name("guest")


def name_of(extension: Path | None) -> str:
    """Of its file. `extension` is the course's `guest`. Git on Windows may change line ends, and not this name."""
    paths = [*_GUEST.rglob("*.py"), _GUEST / "world.wit", _GUEST.with_name("addresses.py")]
    paths += extension.rglob("*.py") if extension else ()
    return digest(BUILDER, *sorted(path.read_bytes().replace(b"\r\n", b"\n") for path in paths)) + ".wasm.gz"


def built(extension: Path | None) -> bytes:
    import importlib.util
    import shutil
    import subprocess
    import tempfile

    from grader.sandbox.addresses import settled

    if not importlib.util.find_spec("componentize_py"):
        raise UsageError(Message("host.no_builder", python=sys.executable, builder=BUILDER))
    with tempfile.TemporaryDirectory(prefix="laby-build-") as scratch:
        folder = Path(scratch)
        guest, compiled = folder / "code" / "_sandbox", shutil.ignore_patterns("__pycache__")
        shutil.copytree(_GUEST, guest, ignore=compiled)
        if extension:
            shutil.copytree(extension, guest / "subject", ignore=compiled)  # a package hides the module of its name
        (folder / "code" / "_sandbox_app.py").write_text("from _sandbox.app import WitWorld\n", "utf-8")
        (folder / "empty/lib/site-packages").mkdir(parents=True)  # else it would look through the host's packages
        tool = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
        job = ["-d", str(guest / "world.wit"), "-w", "guest", "componentize", "-p", "code", "_sandbox_app", "-o", "out"]
        environment = {**os.environ, "VIRTUAL_ENV": str(folder / "empty"), "RUST_BACKTRACE": "0"}
        run = subprocess.run([*tool, *job], cwd=folder, env=environment, stdin=subprocess.DEVNULL, capture_output=True)
        if run.returncode:
            print(run.stderr.decode(errors="replace")[-2000:], file=sys.stderr)
            raise GraderError(Message("host.not_built"))
        return settled((folder / "out").read_bytes())


def packed(extension: Path | None) -> bytes:
    import gzip

    return gzip.compress(built(extension), compresslevel=4, mtime=0)
