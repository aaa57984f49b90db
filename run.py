#!/usr/bin/env python3
"""Set up a private environment beside this file, then run the grader or the tests in it.

python run.py             the teacher's page in the browser; a double click on this file does the same
python run.py demo        any `grader` command, such as `grade download.zip --out results`
python run.py test        the tests; further arguments go to pytest
"""

from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
IN_RUST = "componentize-py,python-calamine,rpds-py"  # without a wheel, pip would ask for a compiler
LIBRARY_TESTS = r"site-packages.*[/\\]tests[/\\]"


def said(key: str, **values: object) -> str:
    """In every language, since nobody has chosen one yet. The catalogues need no install."""
    from grader.core.texts import LANGUAGES, Texts

    return "\n".join(Texts(lang)(key, **values) for lang in LANGUAGES)


def install(extras: str) -> None:
    from grader.core.install.installing import cause_of_failure

    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]
    pip += ["--only-binary", IN_RUST, "--editable", f".{extras}"]
    done = subprocess.run(pip, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode:
        print(done.stdout, file=sys.stderr)
        cause = cause_of_failure(done.stdout)
        sys.exit(said(cause.key, **cause.values))


def set_up(extras: str) -> None:
    """Install once, and again when the dependencies change or the folder has moved."""
    state = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extras}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text("ascii") == state:
        return
    print(said("open.run.installing", folder=str(ENVIRONMENT)), file=sys.stderr, flush=True)
    if not PYTHON.exists():
        venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt")
    install(extras)
    # pip would compile on one core, with the libraries' own tests, and without the editable package.
    compile_all = [str(PYTHON), "-W", "ignore", "-m", "compileall", "-qq", "-j", "0", "-x", LIBRARY_TESTS]
    subprocess.call([*compile_all, str(ROOT / "grader"), str(ENVIRONMENT)])
    stamp.write_text(state, "ascii")


def become(command: list[str]) -> int:
    """Ctrl-C is the command's to handle, so that it can finish its files."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 - this file is what an older Python meets first
        sys.exit("Laby needs Python 3.11 or newer. / Laby braucht Python 3.11 oder neuer.")
    is_test = arguments[:1] == ["test"]
    set_up("[dev]" if is_test else "[builder]")  # a pull may change the code in the sandbox
    # -P: the working folder may be a student's, and nothing in it may be imported.
    grader = [str(PYTHON), "-P", "-m", "grader"]
    if not is_test:
        return become([*grader, *(arguments or ["open"])])
    tests = [
        str(PYTHON),
        "-m",
        "pytest",
        "--numprocesses",
        "auto",
        "--maxprocesses",
        "4",
        "--dist",
        "worksteal",
        *arguments[1:],
    ]
    return subprocess.call(tests, cwd=ROOT)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
    except SystemExit as end:
        if not end.code or sys.argv[1:] or os.name != "nt":
            raise
        # After a double click, the window would close before its message is read.
        with suppress(EOFError):
            input(f"{end.code if isinstance(end.code, str) else ''}\n[Enter] ")
        sys.exit(1)
