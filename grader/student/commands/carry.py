"""`grader carry`: bring last week's methods into this week's file."""

import argparse
import shutil
from itertools import count
from pathlib import Path

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.message import Message
from grader.core.texts import Texts, run_language
from grader.course.folder.edition import edition
from grader.course.loading import load_course
from grader.host.files import write_atomically
from grader.intake.carrying import carried
from grader.intake.carrying_notebook import carried_into_notebook
from grader.intake.source import read_program


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("old", type=Path)
    parser.add_argument("path", nargs="?", type=Path, default=Path())
    add_options(parser, "lang", "course")


def run(args: argparse.Namespace) -> int:
    texts, course = Texts(run_language.get()), load_course(args.course or edition(args.path).course)
    old, new = read_program(args.old, course=course), read_program(args.path, course=course)
    for program in (old, new):
        if not program.source.strip():
            raise UsageError(program.notes[0] if program.notes else Message("load.empty", file=program.file))
    source, target = _file(args.old, old.file), _file(args.path, new.file)
    if args.path.is_dir() and (alike := target.with_suffix(source.suffix)).is_file():
        target = alike  # a student who works in the notebook goes on there
    if target.samefile(source):
        raise UsageError(Message("carry.same_file", file=str(target)))
    into = carried_into_notebook if target.suffix.lower() == ".ipynb" else carried
    before = text_of(target.read_bytes())
    result = into(
        "\n".join([old.modules.get(Path(course.file).stem, ""), old.source]), before, course.subject.class_name
    )
    if result.brought:
        copy = next(
            path for n in count(1) if not (path := target.with_name(f"{target.name}.before-carry-{n}")).exists()
        )
        shutil.copyfile(target, copy)
        write_atomically(target, result.source)
        print(texts("carry.brought", file=target.name, names=", ".join(result.brought), copy=copy.name))
    else:
        print(texts("carry.nothing", file=target.name))
    if result.left:
        print(texts("carry.left", file=target.name, names=", ".join(result.left), old=str(source)))
    for name in old.modules:
        module = f"{name.replace('.', '/')}.py"
        if (source.parent / module).is_file() and not (target.parent / module).exists():
            write_atomically(target.parent / module, (source.parent / module).read_bytes())
            print(texts("carry.module", file=module))
    return 0


def _file(path: Path, name: str) -> Path:
    return path / name if path.is_dir() else path
