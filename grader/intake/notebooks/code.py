"""A code cell as plain Python, with every line where it was.

IPython's own translation moves lines, and turns the code under `%%time` or `%%writefile` into a string.
Nothing here parses Python, since a cell may be broken.
"""

import re
from dataclasses import dataclass

from grader.core.source import HEAD, Index

_TOKEN = re.compile(
    r"""\#[^\n]* | \\. | [][(){}\n]
      | (?P<long>"{3}|'{3}) (?:\\.|[^\\])*? (?:(?P=long)|\\?\Z)
      | " (?:\\.|[^"\\\n])* "? | ' (?:\\.|[^'\\\n])* '?""",
    re.VERBOSE | re.DOTALL,
)
_NEW_BLOCK = re.compile(r"[ \t]*" + HEAD.pattern)
_RUNS_A_FILE = re.compile(r"""[ \t]*%run +(?:-\w+ +)*["']?(?:\.[/\\])?([\w/\\]+)(?:\.py)?(?:["' ]|$)""")
_CELL_MAGIC = re.compile(r"((?:[ \t]*(?:#.*)?\n)*)[ \t]*%%(\w*)(.*)")
_WRITES_A_FILE = ("writefile", "file")
_RUNS_ITS_CELL = ("time", "capture", "prun", "debug", *_WRITES_A_FILE)
_WORD = r"\w+"
_PROMPT = re.compile(r"^(?:>>>|\.\.\.|In \[\d+\]:| *\.{3,}:)(?: |$)", re.MULTILINE)
_FOR_IPYTHON = re.compile(
    r"""(?P<indent>[ \t]*)
        (?: (?P<timed>%time[ ]+)
          | (?: (?P<target>\w[\w, ]*=[ ]*) [%!] | [%!?] | [\w.*]+\?+[ ]*$ | get_ipython\(\)\.
              | (?:pip3?|conda)[ ]+install[ ] | from[ ]+__future__[ ]
            ) (?:\\\n|.)*
        )""",
    re.VERBOSE | re.MULTILINE,
)


@dataclass(eq=False)
class Statement:
    """One logical line, which may be empty or a comment."""

    text: str

    @property
    def code(self) -> str:
        """Empty for a comment."""
        return "" if self.text.lstrip().startswith("#") else self.text.strip()

    @property
    def indent(self) -> str:
        return self.text[: len(self.text) - len(self.text.lstrip(" \t"))]

    def replace(self, code: str) -> None:
        self.text = (code and self.indent + code) + "\n" * self.text.count("\n")

    def skip(self) -> None:
        self.replace("pass" if self.indent else "")


@dataclass(eq=False)
class CodeCell:
    number: int
    statements: list[Statement]
    module: str = ""  # the student's other file, which this cell writes
    appends: bool = False

    @property
    def text(self) -> str:
        return "\n".join(statement.text for statement in self.statements)


def code_cell(number: int, text: str, main_file: str, class_name: str) -> CodeCell:
    module, appends = "", False
    if magic := _CELL_MAGIC.match(text):
        name, arguments, body = magic[2], magic[3].replace('"', " ").replace("'", " ").split(), text[magic.end() :]
        target = next((word for word in arguments if word.lower().endswith(".py")), "")
        if name not in _RUNS_ITS_CELL or (name in _WRITES_A_FILE and not target):
            return CodeCell(number, [])
        text = magic[1] + body
        if name in _WRITES_A_FILE:
            appends = "-a" in arguments or "--append" in arguments
            is_main = re.split(r"[/\\]", target)[-1].lower() == main_file.lower()
            if not is_main and not any(found.is_class for found in Index(body).all_named(class_name)):
                module = ".".join(re.findall(r"\w+", target[:-3]))
    if appends and module:  # it may go on in the middle of a block
        return CodeCell(number, [Statement(text)], module, appends)
    if re.match(r"\s*(>>> |In \[\d+\]: )", text):
        text = _PROMPT.sub("", text)
    if margin := re.search(r"(?m)^([ \t]*)[^\s#]", text):
        text = "\n".join(line.removeprefix(margin[1]) for line in text.split("\n"))
    return CodeCell(number, _statements(text), module, appends)


def _statements(text: str) -> list[Statement]:
    statements, start = [], 0
    while start <= len(text):
        magic = _FOR_IPYTHON.match(text, start)
        if magic and not magic["timed"]:
            statement, end = Statement(magic[0]), magic.end()
            if magic["target"]:
                statement.replace(f"{magic['target']}[]")
            elif (run := _RUNS_A_FILE.match(magic[0])) and not magic["indent"] and not run[1][0].isdigit():
                statement.replace(f"from {'.'.join(re.findall(_WORD, run[1]))} import *")
            else:
                statement.skip()
        else:
            indent, start = (magic["indent"], magic.end()) if magic else ("", start)
            end = _end_of_statement(text, start)
            statement = Statement(indent + text[start:end])
        statements.append(statement)
        start = end + 1
    return statements


def _end_of_statement(text: str, start: int) -> int:
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] == "\n" and (depth <= 0 or _NEW_BLOCK.match(text, token.end())):
            return token.start()
        depth += (token[0] in "([{") - (token[0] in ")]}")
    return len(text)
