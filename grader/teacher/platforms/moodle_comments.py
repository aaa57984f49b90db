"""Moodle's one comment for each student, which may hold the teacher's own words beside those of earlier uploads."""

import html
import re
from collections.abc import Iterable

_BREAK = r"(?:</?(?:br|p|div) ?/?>|\n)"
_GAP = rf"(?:{_BREAK}|&nbsp;|\s)"
_WORDS_OF_ITS_OWN = 3  # a shorter text may be the end of another's sentence


def with_comment(there: str, comment: str, withdrawn: Iterable[str]) -> str:
    """What Moodle has, with `comment` in place of whatever an earlier upload put there."""
    rest, found = there, []
    for ours in sorted(filter(str.strip, {comment, *withdrawn}), key=len, reverse=True):
        rest, count = _as_moodle_has_it(ours).subn("", rest) if _as_read(ours) in _as_read(rest) else (rest, 0)
        found += [ours] * count
    if found == [comment] or not (found or comment):
        return there  # any change would be mailed to the student
    rest = re.sub(r"^(?:<br ?/?>|\s)+", "", rest) if _as_read(rest) else ""
    return "<br>".join(filter(None, (rest, _as_html(comment))))


def _as_html(comment: str) -> str:
    """As an entity, a sign that would start a formula needs no apostrophe."""
    escaped = html.escape(comment, quote=False).replace("\n", "<br>")
    return re.sub(r"(?:^|(?<=;))[=+@-]", lambda sign: f"&#{ord(sign[0])};", escaped)


def _as_read(text: str) -> str:
    """Its letters and digits alone."""
    return re.sub(r"\W", "", html.unescape(re.sub(_BREAK, "", text)))


def _as_moodle_has_it(comment: str) -> re.Pattern[str]:
    """As lines of its own. An export may spell signs as entities, and line breaks as spaces."""
    words = [
        "".join(c if c.isascii() and c.isalnum() else rf"(?:&#?\w+;|{re.escape(c)})" for c in w)
        for w in comment.split()
    ]
    before = r"\s|" if len(words) >= _WORDS_OF_ITS_OWN else ""
    start = rf"(?:(?:{before}<br ?/?>|\n| {{2}})\s*|^|(?<=<p>))"
    return re.compile(rf"{start}{f'{_GAP}+'.join(words)}(?= *(?:{_BREAK}|$)|  )")
