"""Files on the host: atomic writes, digests, and where the package keeps its own."""

import hashlib
import importlib.util
import os
from collections.abc import Iterable
from pathlib import Path

from grader.errors import UsageError

PACKAGE = Path(__file__).parent


def write_atomically(path: Path, content: str | bytes) -> None:
    """Readers see the old file or the new one, whatever interrupts the write."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.urandom(6).hex()}.tmp")
    try:
        draft.write_bytes(content.encode("utf-8", "replace") if isinstance(content, str) else content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def digest(*parts: object) -> str:
    """A short name for these values. Each must be bytes or have a steady `repr`."""
    total = hashlib.sha256()
    for part in parts:
        total.update(hashlib.sha256(part if isinstance(part, bytes) else ascii(part).encode()).digest())
    return total.hexdigest()[:24]


def digest_of_files(paths: Iterable[Path]) -> str:
    return digest(*(path.read_bytes() for path in sorted(paths)))


def teacher_folder(name: str) -> Path:
    """The folder `reference` or `assignments`, which only the teacher's install has."""
    spec = importlib.util.find_spec(f"grader.{name}")
    if spec is None or spec.origin is None:
        raise UsageError("This needs the teacher's install; a handout does not have it.")
    return Path(spec.origin).parent
