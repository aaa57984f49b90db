"""`grader show`: a student's own algorithm, drawn or played."""

import argparse
import shutil
import sys
from pathlib import Path

from grader.cli.options import add_options
from grader.core.errors import UsageError
from grader.core.options import Options
from grader.core.texts import run_language
from grader.course.folder.edition import edition
from grader.host.files import write_atomically
from grader.host.local_judge import LocalJudge
from grader.intake.source import read_program
from grader.mazes.player.formats import as_json, as_svg, as_text
from grader.mazes.player.model import Request, Show
from grader.mazes.player.options import maze_from, newest_from, size_from
from grader.mazes.player.page import as_html
from grader.mazes.player.requested_calls import maze_alone, shown
from grader.reports.wording import Wording

_FORMATS = ("text", "html", "json", "svg")
_ENDINGS = {"html": "html", "htm": "html", "json": "json", "svg": "svg"}
_OTHER_ENDINGS = ("png", "jpg", "jpeg", "gif", "pdf", "mp4", "docx")  # a file of text under such a name would not open
_ONE_NEWEST = (0.75,)  # where the output is one maze


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("path", nargs="?", type=Path, default=Path())
    add("--run", dest="names", action="append", default=[], metavar="EXERCISE")
    source = parser.add_mutually_exclusive_group().add_argument
    source("--size", metavar="N|WxH")
    source("--maze", type=Path, metavar="FILE")
    source("--failed", nargs="?", const="", metavar="CHECK")
    add("--seed", type=int, default=0, metavar="N")
    add("--newest", metavar="VALUES")
    add("--terrain", action="store_true")
    add("--format", choices=_FORMATS)
    add("--out", type=Path, metavar="FILE")
    add_options(parser, "lang", "course")


def run(args: argparse.Namespace) -> int:
    if args.failed and args.path == Path() and _is_a_path(args.failed):
        args.path, args.failed = Path(args.failed), ""
    defaults = edition(args.path)
    judge = LocalJudge(Options(args.course or defaults.course, seed=args.seed))
    words = Wording(judge.course, args.lang or defaults.lang)
    run_language.set(words.lang)
    ending = args.out.suffix.lower().removeprefix(".") if args.out else ""
    if ending in ("py", "ipynb") or (args.out and args.maze and args.out.resolve() == args.maze.resolve()):
        raise UsageError(words("show.error.overwrite", file=str(args.out)))
    if ending in _OTHER_ENDINGS and not args.format:
        raise UsageError(words("show.error.ending", file=str(args.out)))
    form = args.format or _ENDINGS.get(ending, "text")
    request = _request(args, form, words)
    needs_code = request.names or request.failed is not None
    show = (
        shown(judge, read_program(args.path, course=judge.course), request, words)
        if needs_code
        else maze_alone(request)
    )
    output = _rendered(show, form, words)
    # A page or a drawing is of no use on the screen.
    out = args.out or (Path(f"laby-show.{form}") if form in ("html", "svg") and sys.stdout.isatty() else None)
    if out:
        write_atomically(out, output)
        print(words("show.written", file=str(out)), file=sys.stderr)
    else:
        sys.stdout.write(output)
    if form == "svg":  # it has no room for what went wrong
        for note in (*show.notes, *(remark for one in show.runs for remark in one.remarks)):
            print(words.note(note), file=sys.stderr)
    return 0


def _is_a_path(text: str) -> bool:
    """`--failed` takes the word after it, also if that is the student's file and not the name of a check."""
    return not text.isidentifier() or any(Path(text).glob("*.py")) or any(Path(text).glob("*.ipynb"))


def _request(args: argparse.Namespace, form: str, words: Wording) -> Request:
    file = args.maze and maze_from(args.maze, words)
    if file and file.gaps:
        print(words("maze_file.gaps", file=str(args.maze), gaps=file.gaps), file=sys.stderr)
    usual = _ONE_NEWEST if form in ("svg", "json") else Request.newest
    return Request(
        names=" ".join(args.names).replace(",", " ").split(),
        size=None if args.size is None else size_from(args.size, words),
        seed=args.seed,
        file=file,
        terrain=args.terrain,
        newest=usual if args.newest is None else newest_from(args.newest, words),
        failed=args.failed,
    )


def _rendered(show: Show, form: str, words: Wording) -> str:
    if form == "text":
        return as_text(show, words, shutil.get_terminal_size().columns)
    output = {"html": as_html, "json": as_json, "svg": as_svg}[form](show, words)
    return output.encode("ascii", "xmlcharrefreplace").decode()  # so that no shell's redirection can spoil it
