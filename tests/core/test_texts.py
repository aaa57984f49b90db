import ast
import re
import tomllib

import pytest

from grader.cli.parser import commands, parser_for
from grader.core.install.package import PACKAGE
from grader.core.texts import LANGUAGES, Texts

CATALOGUES = sorted(PACKAGE.glob("*/texts/en/*.toml"))
TOPICS = "|".join({path.stem for path in CATALOGUES})
SOURCES = {path: ast.parse(path.read_text("utf-8")) for path in PACKAGE.rglob("*.py")}
SAYS = ("Finding", "Message", "words", "texts", "self")


def flattened(entry, key):
    if not isinstance(entry, dict | list):
        return {key: str(entry)}
    parts = entry.items() if isinstance(entry, dict) else enumerate(entry)
    return {k: text for name, part in parts for k, text in flattened(part, f"{key}.{name}").items()}


def texts(lang, english):
    return flattened(tomllib.loads((english.parent.parent / lang / english.name).read_text("utf-8")), english.stem)


def first_arguments(*functions):
    for path, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.Call) and node.args and ast.unparse(node.func).split(".")[-1] in functions:
                yield f"{path.relative_to(PACKAGE)}:{node.lineno}", node.args[0]


@pytest.mark.parametrize("lang", LANGUAGES[1:])
@pytest.mark.parametrize("path", CATALOGUES, ids=lambda path: f"{path.parts[-4]}/{path.stem}")
def test_each_language_has_the_same_keys_and_placeholders(path, lang):
    english, other = (
        {key: set(re.findall(r"\{\w+\}", text)) for key, text in texts(one, path).items()} for one in ("en", lang)
    )
    assert english == other


def test_german_is_spelt_the_swiss_way():
    assert [key for path in CATALOGUES for key, text in texts("de", path).items() if "ß" in text] == []


def test_every_key_that_the_code_spells_out_has_a_text():
    keys = {
        node.value
        for _, first in first_arguments(*SAYS)
        for node in ([first.body, first.orelse] if isinstance(first, ast.IfExp) else [first])
        if isinstance(node, ast.Constant)
    }
    keys = {key for key in keys if re.fullmatch(rf"({TOPICS})(\.[\w-]+)+", str(key))}
    assert len(keys) > 50
    assert [key for key in keys if Texts("en").entry(key) is None] == []


def test_every_computed_key_fits_some_text():
    """Which of them are asked for is watched in every test, by `no_text_is_missing` in conftest.py."""
    known = "\n".join(key for path in CATALOGUES for key in texts("en", path))
    patterns = {
        place: "".join(re.escape(part.value) if isinstance(part, ast.Constant) else r"[\w.-]*" for part in first.values)
        for place, first in first_arguments(*SAYS)
        if isinstance(first, ast.JoinedStr) and re.match(rf"f.({TOPICS})\.", ast.unparse(first))
    }
    assert len(patterns) > 10
    assert [place for place, pattern in patterns.items() if not re.search(f"^{pattern}$", known, re.MULTILINE)] == []


def test_errors_are_worded_by_the_catalogues():
    errors = first_arguments("UsageError", "GraderError")
    assert [place for place, first in errors if isinstance(first, ast.Constant | ast.JoinedStr)] == []


@pytest.mark.parametrize("command", commands())
def test_help_comes_from_the_catalogues(command):
    def said(lang):
        (parsers,) = parser_for([command], Texts(lang))._subparsers._group_actions
        return [parsers.choices[command].description, *(action.help for action in parsers.choices[command]._actions)]

    assert [english for german, english in zip(said("de"), said("en"), strict=True) if german == english] == []


def test_the_engine_never_mentions_its_first_course():
    kinds = (".py", ".toml", ".html", ".css", ".js", ".ts", ".md", ".yml", ".wit")
    engine = [
        path for path in PACKAGE.rglob("*") if path.suffix in kinds and "mazes" not in path.relative_to(PACKAGE).parts
    ]
    mention = re.compile(r"(?i:(?<!laby-)maze|labyrinth|laby\.(py|ipynb))|\bLaby[.(]|(class|Klasse) Laby")
    assert [str(path.relative_to(PACKAGE)) for path in engine if mention.search(path.read_text("utf-8"))] == []


def test_a_students_text_stays_text():
    assert Texts("en")("got {value}", value="\x1b[2J{value}\u202e\ud800") == r"got \x1b[2J{value}\u202e\ud800"
