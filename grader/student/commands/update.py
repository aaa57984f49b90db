"""`grader update`: pull what the teacher has published, and add the new exercises to the student's files."""

import argparse
import json
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.package import PACKAGE
from grader.core.texts import Texts, run_language
from grader.student.updating import HIDDEN, NEEDS, RECORD, START, installed_needs, own_folder, take_exercises

# For a student who has never committed from this computer. Git's own settings come first.
_NAMELESS = ("-c", "user.name=Student", "-c", "user.email=student@localhost")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--pulled", action="store_true", help=argparse.SUPPRESS)
    add_options(parser, "lang")


def run(args: argparse.Namespace) -> int:
    texts, folder = Texts(run_language.get()), own_folder()
    if folder is None:
        raise UsageError(Message("update.no_handout"))
    if args.pulled:
        print("\n".join([*take_exercises(folder, texts), texts("update.done")]))
        return 0
    # The pull replaces this engine, so all that is needed afterwards is loaded now.
    no_install = texts("update.install")
    _pull(folder, texts)
    if installed := installed_needs():
        if subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "-r", PACKAGE / NEEDS]).returncode:
            raise UsageError(no_install)
        shutil.copyfile(PACKAGE / NEEDS, installed)
    return subprocess.run([sys.executable, "-P", "-m", "grader", "update", "--pulled", "--lang", texts.lang]).returncode


def _pull(folder: Path, texts: Texts) -> None:
    """Unlike `git pull`, it needs no settings, opens no editor, and never leaves a conflict behind."""

    def git(*words: str, check: bool = True) -> str:
        done = subprocess.run(["git", *words], cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
        if check and done.returncode:
            print(done.stderr.strip() or done.stdout.strip(), file=sys.stderr)
            raise UsageError(Message("update.git_failed"))
        return done.stdout

    def changed(*words: str) -> set[str]:
        return set(git("diff", "--name-only", "--no-renames", "-z", *words).split("\0")) - {""}

    if not shutil.which("git") or not (folder / ".git").exists():
        raise UsageError(Message("update.no_git"))
    if unfinished := changed("--diff-filter=U"):
        raise UsageError(Message("update.unfinished", files=", ".join(sorted(unfinished))))
    who = () if git("config", "user.email", check=False) else _NAMELESS
    git("fetch", "--quiet", "origin")
    git("fetch", "--quiet", "origin", "HEAD")  # where the teacher publishes, whichever branch the student is on
    if not (coming := changed("HEAD...FETCH_HEAD")):
        return
    if in_the_way := sorted(coming & changed("HEAD") | changed("--cached")):
        git(*who, "--literal-pathspecs", "commit", "--quiet", "-m", "Save my work before an update", "--", *in_the_way)
    teachers = json.loads(git("show", f"FETCH_HEAD:{RECORD}"))
    merge = (*who, "merge", "--ff", "--no-edit", "FETCH_HEAD")
    git(*merge, check=False)
    if not (conflicts := changed("--diff-filter=U")):
        git(*merge)  # nothing is left to do, or it fails again and says why
        return
    outside = (name for name in conflicts if not name.startswith(f"{HIDDEN}/"))
    if own := [name for name in outside if name not in teachers or f"{START}/{name}" in teachers]:
        git("merge", "--abort")
        raise UsageError(Message("update.own_conflict", files=", ".join(sorted(own))))
    for name in sorted(conflicts):  # the student has edited one of the teacher's files
        git("checkout", "HEAD", "--", name, check=False)
        if not name.startswith(f"{HIDDEN}/") and (file := folder / name).is_file():
            copy = next(path for n in count(1) if not (path := file.with_name(f"{file.name}.mine-{n}")).exists())
            shutil.copyfile(file, copy)
            print(texts("update.copied", file=name, copy=copy.name))
        git("restore", "--source=FETCH_HEAD", "--staged", "--worktree", "--", name)
    git(*who, "commit", "--quiet", "--no-edit")
