"""`grader demo`: make a small class with typical mistakes, and grade it."""

import argparse
from pathlib import Path

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.message import Message
from grader.core.options import HOME_SEED
from grader.core.texts import Texts, run_language
from grader.host.files import write_atomically
from grader.teacher.commands.class_run import grade_class
from grader.teacher.gradebook.stored.record import FOLDER

from .demo import CLASS, CLASS_LIST, demo_files


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--out", type=Path, default=Path("laby-demo"), metavar="DIR")
    add_options(parser, "lang", "jobs")


def run(args: argparse.Namespace) -> int:
    out: Path = args.out
    sign = out / FOLDER / "demo"
    if not sign.exists() and out.exists() and (out.is_file() or any(out.iterdir())):
        raise UsageError(Message("demo.in_use", folder=str(out)))
    write_atomically(sign, "")
    for name, content in demo_files().items():
        if not (out / name).exists():  # what was tried out since the last time stays
            write_atomically(out / name, content)
    code = grade_class(out / CLASS, out, vars(args) | {"class_list": out / CLASS_LIST, "seed": HOME_SEED})
    print("\n" + Texts(run_language.get())("demo.next", folder=f'"{out}"' if " " in str(out) else str(out)))
    return code
