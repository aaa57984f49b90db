"""The lesson's list of contents, and the lesson as one page for a browser."""

import re
from collections.abc import Sequence
from html import escape
from itertools import pairwise

from grader.core.texts import Texts
from grader.teacher.material.lessons.blocks import Block
from grader.teacher.material.lessons.markdown import markdown

_STYLE = """
body { max-width: 46rem; margin: 2rem auto; padding: 0 1rem; font: 17px/1.55 system-ui, sans-serif; color: #1f2937; }
h1 { margin-top: 2.5rem; border-bottom: 2px solid; line-height: 1.25; }
h1, h2, h3 { break-after: avoid; }
a { color: #1558c0; }
img { max-width: 100%; vertical-align: middle; }
body > img { display: block; margin: 1.2rem 0; }
code, pre { font: .9em/1.3 ui-monospace, Consolas, monospace; }
p code, li code { white-space: nowrap; }
pre { padding: .8rem; background: #f3f4f6; overflow-x: auto; font-size: 1em; }
table { border-collapse: collapse; }
th, td { padding: .3rem .7rem; border: 1px solid #cbd0d8; text-align: left; }
blockquote { margin: .8rem 0; padding: .1rem 1rem; border-left: 4px solid #1558c0; background: #eef4fd; }
blockquote p { margin: .5rem 0; }
@media (max-width: 520px) {
  table { width: 100%; table-layout: fixed; font-size: .8em; }
  th, td { padding: .3rem; overflow-wrap: break-word; hyphens: auto; }
  th { font-size: .9em; }
  td code { hyphens: none; }
}
"""


def contents(blocks: Sequence[Block], texts: Texts) -> list[Block]:
    """A caption, and a link to each heading."""
    headings = [block for block in blocks if 1 <= block.level <= 3]
    top = min((block.level for block in headings), default=1)
    links = (f"{'  ' * (block.level - top)}- [{block.inside}](#{_anchor(block.inside)})" for block in headings)
    return [Block(f"**{texts('lesson.contents')}**"), Block("\n".join(links))] if headings else []


def lesson_page(blocks: Sequence[Block], title: str, texts: Texts) -> str:
    """For a student who has a browser and nothing that shows Markdown."""
    tokens = markdown().parse("\n\n".join("> " * bool(block.task) + block.self_contained for block in blocks))
    for token, inside in pairwise(tokens):
        if token.type == "heading_open":
            token.attrSet("id", _anchor(inside.content))
    return (
        f'<!doctype html>\n<html lang="{texts.lang}">\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title>\n<style>{_STYLE}</style>\n"
        f"{markdown().renderer.render(tokens, markdown().options, {})}</html>\n"
    )


def _anchor(title: str) -> str:
    """As GitHub, GitLab and VS Code name a heading, so that the links work in the Markdown too."""
    return re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
