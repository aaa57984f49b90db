"""The Markdown that a lesson is written in: CommonMark, with tables and with formulas between dollar signs."""

import re
from functools import cache
from html import escape
from typing import Any
from xml.etree import ElementTree

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, image
from mdit_py_plugins.dollarmath import dollarmath_plugin


@cache
def markdown() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"inline_definitions": True}).enable("table")
    parser.inline.ruler.at("image", _image_with_source)
    parser.add_render_rule("definition", lambda *_: "")
    # Without spaces or digits at the signs, so that "$5 or $6" stays a price.
    return parser.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True, renderer=_formula)


def _image_with_source(state: StateInline, silent: bool) -> bool:
    """A token inside a line does not know how it was written."""
    start = state.pos
    is_image = image(state, silent)
    if is_image and not silent:
        state.tokens[-1].meta["source"] = state.src[start : state.pos]
    return is_image


def _formula(latex: str, options: dict[str, Any]) -> str:
    """As MathML, which browsers show with no script or font to fetch. What is no formula is shown as it was typed."""
    from latex2mathml.converter import convert_to_element

    try:
        element = convert_to_element(latex, display="block" if options["display_mode"] else "inline")
    except Exception:  # the library's errors have no common base
        return f"<code>{escape(latex)}</code>"
    # It writes signs as character references, and would unescape a `<` in text along with them.
    return re.sub(r"&amp;(?=#x[0-9A-Fa-f]+;)", "&", ElementTree.tostring(element, encoding="unicode"))
