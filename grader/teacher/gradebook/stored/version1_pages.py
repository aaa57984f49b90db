"""Code and drawings, read back from a student's page of the first release. Nothing else there held them."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass
from html.parser import HTMLParser

from grader.core.program import Program
from grader.core.texts import Texts

_LISTING = re.compile(r'<div class="sheet"><h3>([^<]*?)(?:, \w+ (\d+))?</h3>\s*<ol>(.*?)</ol>', re.DOTALL)
_FINDING = re.compile(
    r'<div class="finding"><p>([^<]*)</p>(?:(?!class="finding").)*?<div class="drawing">(.*)', re.DOTALL
)
_SHAPES = "div span p b figure figcaption svg title g path rect circle ellipse line polyline polygon text tspan"


@dataclass(frozen=True)
class SavedDrawing:
    markup: str

    def as_text(self, pictures: Sequence["SavedDrawing"], texts: Texts, width: int) -> str:
        return ""

    def as_html(self, pictures: Sequence["SavedDrawing"], texts: Texts) -> str:
        return _Shapes(self.markup).kept


def program_in(page: str, file: str) -> Program:
    lines: list[str] = []
    cells, modules = [], {}
    for name, cell, listing in _LISTING.findall(page):
        code = [html.unescape(re.sub(r"<small>.*?</small>|<[^<>]*>", "", line)) for line in listing.split("</li>")[:-1]]
        if html.unescape(name) != file:
            modules[html.unescape(name).removesuffix(".py").replace("/", ".")] = "\n".join([*code, ""])
            continue
        cells += [(len(lines) + 1, int(cell))] if cell else []
        lines += code
    return Program(file, "\n".join([*lines, ""]), modules, tuple(cells))


def other_files_in(page: str) -> tuple[str, ...]:
    said = re.search(r'<p class="quiet">[^<:]*: ([^<]*)</p>\s*</main>', page)
    return tuple(html.unescape(said[1]).split(", ")) if said else ()


def drawings_in(page: str) -> dict[tuple[str, str], SavedDrawing]:
    """By the exercise, and by what its finding says."""
    drawings: dict[tuple[str, str], SavedDrawing] = {}
    for card in page.split(' id="task-')[1:]:
        for finding in filter(None, map(_FINDING.match, re.split(r'(?=<div class="finding">)', card))):
            place = card.partition('"')[0], html.unescape(finding[1])
            drawings.setdefault(place, SavedDrawing(_Shapes(finding[2]).kept))
    return drawings


class _Shapes(HTMLParser):
    """Markup up to the first end tag that it did not open, without anything that could run or load."""

    def __init__(self, markup: str) -> None:
        super().__init__()
        self.kept, self._depth = "", 0
        self.feed(markup)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in _SHAPES.split() and self._depth >= 0:
            safe = (
                (k, v or "") for k, v in attrs if re.fullmatch(r"(?!on|href)[a-z\d-]+", k) and "url" not in (v or "")
            )
            self.kept += f"<{tag}" + "".join(f' {name}="{html.escape(value)}"' for name, value in safe) + ">"
            self._depth += 1

    def handle_endtag(self, tag: str) -> None:
        if tag in _SHAPES.split() and self._depth >= 0:
            self._depth -= 1
            self.kept += f"</{tag}>" * (self._depth >= 0)

    def handle_data(self, data: str) -> None:
        self.kept += html.escape(data) * (self._depth >= 0)
