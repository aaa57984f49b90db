"""The command line's parser. Its words come from the catalogues' topic `help`."""

import argparse
import importlib.util
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from grader.core.install.package import built_in_manifest
from grader.core.texts import LANGUAGES, Texts
from grader.course.folder.edition import edition

_ORDER = "check show carry update open grade oral demo workbench handout publish bundle prepare verify"


def commands() -> dict[str, str]:
    """The module of each command that this install has. A handout has few."""
    found = {}
    for name in dict.fromkeys([*_ORDER.split(), *built_in_manifest().get("commands", ())]):
        places = (f"grader.student.commands.{name}", f"grader.teacher.commands.{name}")
        for module in (*places, built_in_manifest().get("commands", {}).get(name, "")):
            with suppress(ModuleNotFoundError):  # its package
                if module and importlib.util.find_spec(module):
                    found[name] = module
    return found


def language_in(argv: Sequence[str]) -> str:
    """Needed before the arguments can be parsed, since parsing may have something to say."""
    words = [part for word in argv for part in word.split("=", 1)]
    named = words[words.index("--lang") + 1 :][:1] if "--lang" in words else []
    return named[0] if named and named[0] in LANGUAGES else edition(Path()).lang


def parser_for(argv: Sequence[str], texts: Texts) -> argparse.ArgumentParser:
    """Only the module of the command asked for is imported."""
    own = texts.entry("help.argparse")
    vars(argparse)["_"] = lambda english: own.get(english, english)  # its gettext, for which Python ships no catalogues
    parser = argparse.ArgumentParser(prog="grader", description=texts("help.about"))
    parsers = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, module_name in commands().items():
        summary = texts(f"help.{name}.about")
        subparser = parsers.add_parser(name, help=summary, description=summary)
        if argv[:1] == [name]:
            module = importlib.import_module(module_name)
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
            for action in subparser._actions:
                said = texts.entry(f"help.{name}.{action.dest}") or texts.entry(f"help.shared.{action.dest}")
                action.help = said or action.help
    return parser
