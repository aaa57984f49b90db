"""A file of the lesson, cut into its paragraphs, headings, lists, tables and pieces of code."""

import base64
import mimetypes
import re
from collections.abc import Iterator
from html import escape
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from markdown_it.tree import SyntaxTreeNode

from grader.core.formats.decoding import text_of
from grader.teacher.material.lessons.markdown import markdown

_TASK = re.compile(r"\*\*\w+ `(\w+)`\.\*\*")


class Image(NamedTuple):
    """A picture that lies beside the lesson."""

    written: str
    attributes: tuple[tuple[str, str], ...]  # of its `<img>`, but for `src`
    file: Path
    path: str  # in the handout

    def element(self, source: str) -> str:
        return f"<img {' '.join(f'{name}={_quoted(value)}' for name, value in (*self.attributes, ('src', source)))}>"

    @property
    def linked(self) -> str:
        if self.written.startswith("<"):
            return self.element(quote(self.path))
        said = {name: re.sub(r'[][\\"]', r"\\\g<0>", value) for name, value in self.attributes}
        return f"![{said['alt']}]({quote(self.path)}" + (f' "{said["title"]}")' if "title" in said else ")")

    @property
    def embedded(self) -> str:
        """Jupyter shows no SVG attachment, and VS Code no data in `![]()`."""
        data = base64.b64encode(self.file.read_bytes()).decode()
        return self.element(f"data:{mimetypes.guess_type(self.file)[0]};base64,{data}")


class Block(NamedTuple):
    written: str
    task: str = ""  # the exercise or proof that it sets
    images: tuple[Image, ...] = ()
    level: int = 0  # of a heading
    language: str | None = None  # of fenced code
    inside: str = ""  # a heading's title, or the code

    @property
    def text(self) -> str:
        """With its pictures where the handout has them."""
        return self._with({image.written: image.linked for image in self.images})

    @property
    def self_contained(self) -> str:
        return self._with({image.written: image.embedded for image in self.images})

    def _with(self, new: dict[str, str]) -> str:
        longest_first = "|".join(map(re.escape, sorted(new, key=len, reverse=True)))
        return re.sub(longest_first, lambda found: new[found[0]], self.written) if new else self.written


def blocks_in(path: Path, places: dict[Path, str]) -> Iterator[Block]:
    """`places` has each picture's path in the handout, and grows by those of this file."""
    text = text_of(path.read_bytes())
    lines = re.split(r"\r\n?|\n", text)
    for node in SyntaxTreeNode(markdown().parse(text)).children:
        assert node.map
        written = "\n".join(lines[slice(*node.map)]).rstrip()
        if node.type == "fence":
            yield Block(written, language=node.info.strip(), inside=node.content.rstrip("\n"))
            continue
        images = []
        for as_written, attributes in _images(node):
            if (file := (path.parent / unquote(attributes.pop("src", ""))).resolve()).is_file():
                images.append(Image(as_written, tuple(attributes.items()), file, _place(file, places)))
        block = Block(written, task[1] if (task := _TASK.match(written)) else "", tuple(images))
        is_heading = node.type == "heading"
        yield block._replace(level=int(node.tag[1]), inside=node.children[0].content) if is_heading else block


def _images(block: SyntaxTreeNode) -> Iterator[tuple[str, dict[str, str]]]:
    for node in block.walk():
        if node.type == "image":
            yield node.meta["source"], {name: str(value) for name, value in node.attrs.items()} | {"alt": node.content}
        elif node.type in ("html_block", "html_inline"):
            (parser := _Elements()).feed(node.content)
            yield from parser.images


class _Elements(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.images: list[tuple[str, dict[str, str]]] = []

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "img":
            self.images.append((self.get_starttag_text() or "", {name: value or "" for name, value in attrs}))


def _place(file: Path, places: dict[Path, str]) -> str:
    is_taken = f"pictures/{file.name}" in places.values()
    return places.setdefault(file, f"pictures/{len(places)}-{file.name}" if is_taken else f"pictures/{file.name}")


def _quoted(value: str) -> str:
    return f'"{escape(value)}"'
