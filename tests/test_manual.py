import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def links(page):
    """The file and the anchor of each relative link and picture."""
    parts = (part for token in tokens(page) for part in token.children or ())
    addresses = (urlsplit(address) for part in parts if (address := part.attrGet("href") or part.attrGet("src")))
    return [
        ((page.parent / unquote(url.path)).resolve() if url.path else page, unquote(url.fragment))
        for url in addresses
        if not url.scheme
    ]


def anchors(page):
    """As GitHub makes them from the headings."""
    found = tokens(page)
    titles = (found[n + 1].content for n, token in enumerate(found) if token.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_anchors_resolve(page):
    broken = [
        f"{file}#{anchor}"
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]
    assert not broken


def test_every_page_and_picture_is_linked_from_another():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert {file.resolve() for file in (ROOT / "docs").rglob("*") if file.suffix in (".md", ".png")} <= linked
