"""The two ways in which a later handout reaches a student's folder: from its origin, or from anywhere else."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.host.files import write_atomically
from grader.student.later_handout import changes, record_in
from grader.student.updating import HIDDEN, LOCAL, RECORD, START

_NAMELESS = ("-c", "user.name=Student", "-c", "user.email=student@localhost")
_WORKED_IN = re.compile(r"[^/]*\.(py|ipynb)|proofs\.md")


@dataclass(frozen=True)
class WorkingFolder:
    path: Path

    def has(self, name: str) -> bool:
        return (self.path / name).exists()

    def holds(self, name: str, data: bytes) -> bool:
        return self.read(name) == data

    def read(self, name: str) -> bytes | None:
        return file.read_bytes() if (file := self.path / name).is_file() else None

    def hidden_files(self) -> Iterator[str]:
        names = (path.relative_to(self.path).as_posix() for path in (self.path / HIDDEN).rglob("*") if path.is_file())
        return (name for name in names if "__pycache__" not in name and not name.startswith(LOCAL))

    def take(self, handout: str) -> list[Message]:
        """From a folder, a zip or a repository's address. No history is joined, so none can conflict."""
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            source = self._fetched(handout, Path(scratch))
            inside = (name for name in record_in(source) if (source.path / name).resolve().is_relative_to(source.path))
            files = {name: data for name in inside if (data := source.read(name)) is not None}
        starts = {name.removeprefix(f"{START}/"): files.pop(name) for name in list(files) if name.startswith(START)}
        if f"{HIDDEN}/grader/__init__.py" not in files or source.path == self.path:
            raise UsageError(Message("update.not_a_handout", path=handout))
        new, kept = changes(self, files | starts, starts or list(filter(_WORKED_IN.fullmatch, files)))
        for name in sorted(new, key=lambda name: name == RECORD):
            if (data := new[name]) is None:
                (self.path / name).unlink()
            else:
                write_atomically(self.path / name, data)
        if new and self.has(".git"):  # or a later `git commit -a` would give CI half an engine
            paths = [HIDDEN, *(name for name in new if not name.startswith(f"{HIDDEN}/"))]
            self._git("add", "--all", "--", *paths)
            if self._changed("--cached", "--", *paths):
                self._git(*self._who(), "commit", "--quiet", "-m", "Take the new handout", "--", *paths)
        return [Message("update.kept", names=", ".join(kept))] if kept else []

    def pull(self) -> Iterator[Message]:
        """Unlike `git pull`, it needs no settings, opens no editor, and never leaves a conflict behind."""
        git = self._git
        if not self.has(".git"):
            raise UsageError(Message("update.no_repository"))
        if unfinished := self._changed("--diff-filter=U"):
            raise UsageError(Message("update.unfinished", files=", ".join(sorted(unfinished))))
        git("fetch", "--quiet", "origin")
        git("fetch", "--quiet", "origin", "HEAD")  # where the teacher publishes, whichever branch the student is on
        if not (coming := self._changed("HEAD...FETCH_HEAD")):
            return
        if in_the_way := sorted(coming & self._changed("HEAD") | self._changed("--cached")):
            git(*self._who(), "commit", "--quiet", "-m", "Save my work before an update", "--", *in_the_way)
        teachers = json.loads(git("show", f"FETCH_HEAD:{RECORD}"))
        merge = (*self._who(), "merge", "--ff", "--no-edit", "FETCH_HEAD")
        git(*merge, check=False)
        if not (conflicts := self._changed("--diff-filter=U")):
            git(*merge)  # nothing is left to do, or it fails again and says why
            return
        outside = sorted(name for name in conflicts if not name.startswith(f"{HIDDEN}/"))
        if own := [name for name in outside if name not in teachers or _WORKED_IN.fullmatch(name)]:
            git("merge", "--abort")
            raise UsageError(Message("update.own_conflict", files=", ".join(own)))
        for name in sorted(conflicts):  # the student has edited one of the teacher's files
            git("checkout", "HEAD", "--", name, check=False)
            if name in outside and self.has(name):
                copy = next(copy for n in count(1) if not self.has(copy := f"{name}.mine-{n}"))
                shutil.copyfile(self.path / name, self.path / copy)
                yield Message("update.copied", file=name, copy=copy)
            git("restore", "--source=FETCH_HEAD", "--staged", "--worktree", "--", name)
        git(*self._who(), "commit", "--quiet", "--no-edit")

    def _fetched(self, handout: str, scratch: Path) -> "WorkingFolder":
        folder = Path(handout)
        if folder.suffix.lower() == ".zip" and folder.is_file():
            try:
                shutil.unpack_archive(folder, folder := scratch, "zip")
            except shutil.ReadError:
                raise UsageError(Message("update.not_a_handout", path=handout)) from None
        elif not folder.is_dir() or (folder / "HEAD").is_file():
            address = str(folder.resolve()) if folder.is_dir() else handout
            self._git(
                "clone", "--quiet", "--depth=1", "-c", "core.autocrlf=false", "--", address, str(folder := scratch)
            )
        top = next((path for path in (folder, *folder.iterdir()) if (path / RECORD).is_file()), folder)
        return WorkingFolder(top.resolve())

    def _who(self) -> tuple[str, ...]:
        """For a student who has never committed on this computer."""
        return () if self._git("config", "user.email", check=False) else _NAMELESS

    def _changed(self, *words: str) -> set[str]:
        return set(self._git("diff", "--name-only", "--no-renames", "-z", *words).split("\0")) - {""}

    def _git(self, *words: str, check: bool = True) -> str:
        if not shutil.which("git"):
            raise UsageError(Message("update.no_git"))
        command = ["git", "--literal-pathspecs", *words]
        done = subprocess.run(command, cwd=self.path, capture_output=True, encoding="utf-8", errors="replace")
        if check and done.returncode:
            print(done.stderr.strip() or done.stdout.strip(), file=sys.stderr)
            raise UsageError(Message("update.git_failed"))
        return done.stdout
