"""What a student typed or pasted into a platform's editor, from the HTML that the platform made of it."""

from html.parser import HTMLParser

from grader.core.formats.decoding import text_of

_BLOCKS = frozenset(("p", "div", "li", "pre", "tr", "h1", "h2", "h3", "h4", "h5", "h6"))
_UNSEEN = frozenset(("head", "title", "script", "style"))


def typed_text(page: bytes) -> str:
    reader = _Reader()
    reader.feed(text_of(page))
    reader.close()
    return "".join(reader.pieces).replace("\xa0", " ").strip("\n") + "\n"


class _Reader(HTMLParser):
    """Spaces stay, since they are Python's indentation. A line end beside a tag that ends the line counts once."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces = ["\n"]
        self._is_unseen = self._after_break = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._is_unseen = tag in _UNSEEN or (self._is_unseen and tag != "body")
        if tag == "br" or tag in _BLOCKS:
            self._end_line(always=tag == "br")

    def handle_endtag(self, tag: str) -> None:
        self._is_unseen &= tag not in _UNSEEN
        if tag in _BLOCKS:
            self._end_line(always=False)

    def handle_data(self, data: str) -> None:
        if self._after_break:
            data = "" if "\n" in data and not data.strip(" \t\n") else data.removeprefix("\n")
        if data and not self._is_unseen:
            self.pieces.append(data)
            self._after_break = False

    def _end_line(self, always: bool) -> None:
        if always or not self.pieces[-1].endswith("\n"):
            self.pieces.append("\n")
        self._after_break = True
