"""A run as a terminal shows it, or a file's text, with one place marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from html import escape

from grader.core.message import Message
from grader.core.texts import Texts, printable

Row = tuple[str, str | None]
"""What the code wrote on a line, and what was typed after it."""

_MOST_ROWS, _ROWS_AFTER_MARK = 16, 4
_LONGEST_ROW = 200
_CUT: Row = ("...", None)


@dataclass(frozen=True)
class Screen:
    title: Message
    rows: tuple[Row, ...]
    mark: tuple[int, int] | None = None  # row and column, from 0

    @classmethod
    def around(cls, title: Message, rows: Sequence[Row], mark: tuple[int, int] | None = None) -> "Screen":
        """Only the rows near the mark, or the last ones. A mark past the end gets an empty row."""
        row, column = mark or (len(rows) - 1, 0)
        rows = [*rows, ("", None)] if row >= len(rows) else rows
        end = min(len(rows), max(row + 1 + _ROWS_AFTER_MARK, _MOST_ROWS))
        start = max(0, end - _MOST_ROWS)
        kept = [(text[:_LONGEST_ROW], typed and typed[:_LONGEST_ROW]) for text, typed in rows[start:end]]
        shown = (*[_CUT] * bool(start), *kept, *[_CUT] * (end < len(rows)))
        return cls(title, shown, mark and (row - start + bool(start), min(column, _LONGEST_ROW)))

    def as_text(self, pictures: Sequence["Screen"], texts: Texts, width: int) -> str:
        parts = ["\n".join([f"{texts.say(one.title)}:", *one._lines(texts)]) for one in pictures]
        is_typed = any(typed is not None for one in pictures for _, typed in one.rows)
        return "\n\n".join([*parts, *[texts("compare.screen.typed")] * is_typed])

    def as_html(self, pictures: Sequence["Screen"], texts: Texts) -> str:
        figures = (
            f"<figure><figcaption>{escape(texts.say(one.title))}</figcaption><pre>{one._markup()}</pre></figure>"
            for one in pictures
        )
        return f'<div class="screens">{"".join(figures)}</div>'

    def _lines(self, texts: Texts) -> list[str]:
        lines = []
        for number, (text, typed) in enumerate(self.rows):
            lines.append(f"  {'|' if typed is None else '>'} {printable(text + (typed or ''))}".rstrip())
            if self.mark and self.mark[0] == number:
                indent = len(printable(text[: self.mark[1]]))
                lines.append(f"    {' ' * indent}^ {texts('compare.screen.mark')}")
        return lines

    def _markup(self) -> str:
        def safe(text: str) -> str:
            return escape(printable(text))

        lines = []
        for number, (text, typed) in enumerate(self.rows):
            line = safe(text)
            if self.mark and self.mark[0] == number:
                line = f"{safe(text[: self.mark[1]])}<mark>{safe(text[self.mark[1] :]) or ' '}</mark>"
            lines.append(line if typed is None else f"{line}<kbd>{safe(typed)}</kbd>")
        return "\n" + "\n".join(lines)  # a browser drops the first line break in a `pre`
