"""The lesson's Markdown, cut down to what a handout sets."""

import base64
import mimetypes
import re
from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from grader.core.decoding import text_of
from grader.core.texts import Texts
from grader.course.exercise import Exercise
from grader.course.loading import Course, load_course
from grader.course.proofs import proofs_for

_TASK = re.compile(r"\*\*\w+ `(\w+)`\.\*\*")
_PICTURE = re.compile(r"!\[(.*)\]\(([^()]+)\)")
_BLOCK = re.compile(r"(?:^```(?s:.*?)^```.*|^.+)(?:\n(?:```(?s:.*?)^```.*|.+))*", re.MULTILINE)


class Block(NamedTuple):
    """A paragraph, heading, list, table, picture or piece of code."""

    text: str
    task: str = ""  # the exercise or proof that it sets
    file: Path | None = None  # of a picture

    @property
    def picture(self) -> str | None:
        """Its path in the handout."""
        return f"pictures/{self.file.name}" if self.file else None

    @property
    def self_contained(self) -> str:
        """With the picture inside the text. Jupyter shows no SVG attachment, and VS Code no data in `![]()`."""
        if not (self.file and (found := _PICTURE.fullmatch(self.text))):
            return self.text
        kind, data = mimetypes.guess_type(self.file)[0], base64.b64encode(self.file.read_bytes()).decode()
        return f'<img alt="{escape(found[1])}" src="data:{kind};base64,{data}">'


def lesson_blocks(exercises: Sequence[Exercise], lang: str, course: Course | None = None) -> list[Block]:
    """Each unit builds on those before it, so these stay as reading, without their tasks."""
    course = course or load_course()
    files = course.manifest.section("lesson")
    its_own = [exercise for exercise in exercises if exercise in course.parts[0].exercises]
    last = max((n for n, unit in enumerate(files) for e in its_own if e.unit == unit), default=-1)
    if any(exercise.method for exercise in exercises):
        last = max(last, 0)  # a teacher's own method needs the unit that introduces the class
    wanted = {"", *(exercise.name for exercise in its_own), *(p.name for p in proofs_for(exercises, lang, course))}
    paths = [course.manifest.in_language(name, lang) for name in list(files.values())[: last + 1]]
    return [block for path in paths for block in _blocks(path) if block.task in wanted]


def _blocks(path: Path) -> Iterator[Block]:
    for text in _BLOCK.findall(text_of(path.read_bytes())):
        if (picture := _PICTURE.fullmatch(text)) and (file := path.parent / picture[2]).is_file():
            yield Block(f"![{picture[1]}](pictures/{file.name})", file=file)
        else:
            yield Block(text, task[1] if (task := _TASK.match(text)) else "")


def proof_forms(texts: Texts) -> dict[str, str]:
    """For each proof: its heading, its claim, and the place to write."""
    if not (claims := texts.entry("proofs.claim")):
        return {}
    label, claim_label, placeholder = (texts(f"proofs.{key}") for key in ("label", "claim_label", "placeholder"))
    return {
        name: f"## {label} {number}: {name}\n\n**{claim_label}.** {claim}\n\n*{placeholder}*"
        for number, (name, claim) in enumerate(claims.items(), 1)
    }


def proofs_file(texts: Texts) -> str:
    return (
        "\n\n".join([f"# {texts('proofs.title')}", texts("proofs.introduction"), *proof_forms(texts).values()]) + "\n"
    )
