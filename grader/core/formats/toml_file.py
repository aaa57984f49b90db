"""A TOML file that a teacher wrote."""

import re
import tomllib
from pathlib import Path
from typing import Any

from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.message import Message


def toml_table(path: Path) -> dict[str, Any]:
    """The message for a fault quotes its line, with any invisible character written out."""
    text = text_of(path.read_bytes())
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        found = re.search(r"at line (\d+)", str(error))
        line = text.split("\n")[int(found[1]) - 1] if found else text.rstrip().rpartition("\n")[2]
        raise UsageError(Message("course.bad_toml", path=str(path), problem=str(error), line=line)) from error
