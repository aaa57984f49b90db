"""`grader update`: get what the teacher has published, and add the new exercises to the student's files."""

import argparse
import shutil
import subprocess
import sys

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.install.package import PACKAGE
from grader.core.message import Message
from grader.core.texts import Texts, run_language
from grader.student.updating import NEEDS, again, installed_needs, own_folder, take_exercises
from grader.student.working_folder import WorkingFolder


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("handout", nargs="?", metavar="HANDOUT")
    parser.add_argument("--pulled", action="store_true")
    add_options(parser, "lang")


def run(args: argparse.Namespace) -> int:
    texts, folder = Texts(run_language.get()), own_folder()
    if folder is None:
        raise UsageError(Message("update.no_handout"))
    if args.pulled:
        print("\n".join([*take_exercises(folder, texts), texts("update.done")]))
        return 0
    # This engine is about to be replaced, so all that is needed afterwards is loaded now.
    no_install = texts("update.install")
    own = WorkingFolder(folder)
    for said in own.take(args.handout) if args.handout else own.pull():
        print(texts.say(said))
    if installed := installed_needs():
        if subprocess.run([sys.executable, "-m", "pip", "install", "--quiet", "-r", PACKAGE / NEEDS]).returncode:
            raise UsageError(no_install)
        shutil.copyfile(PACKAGE / NEEDS, installed)
    return again("update", "--pulled", "--lang", texts.lang)
