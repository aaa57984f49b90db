"""The rule for drawings: the picture must be the solution's."""

from collections.abc import Callable, Iterator

from grader.core.drawing import Drawing
from grader.core.message import Message
from grader.core.result import Finding
from grader.course.drawings.difference import difference, in_black, in_thin_lines
from grader.course.drawings.picture import TurtlePicture

_MOST_NUMBERS = 4000  # of a drawing that is also tried in other places
_BOX_NEAR = 3
_BUT_FOR_ONE_THING = 0.9


def other_drawing(yours: Drawing, right: Drawing) -> Finding | None:
    if not (found := difference(yours, right)):
        return None
    pictures = [
        TurtlePicture(yours, Message("turtle.yours"), found.extra),
        TurtlePicture(right, Message("turtle.right"), found.missing),
    ]
    if not yours.marks:
        return Finding("turtle.nothing", pictures=pictures, likeness=0)
    if cause := _cause(yours, right):
        return Finding(f"turtle.{cause}", pictures=pictures, likeness=_BUT_FOR_ONE_THING)
    kind = "other" if bool(found.missing) == bool(found.extra) else "missing" if found.missing else "extra"
    return Finding(f"turtle.{kind}", pictures=pictures, likeness=round(found.likeness, 2))


def _cause(yours: Drawing, right: Drawing) -> str | None:
    """Named only if the pictures agree once it is taken away."""
    if not right.marks or sum(len(mark.numbers) for mark in (*yours.marks, *right.marks)) > _MOST_NUMBERS:
        return None
    for kind, one, other in _alike_but_for(yours, right):
        has_its_box = all(abs(a - b) < _BOX_NEAR for a, b in zip(one.box(), other.box(), strict=True))
        if has_its_box and (one, other) != (yours, right) and not difference(one, other):
            return kind
    return None


def _alike_but_for(yours: Drawing, right: Drawing) -> Iterator[tuple[str, Drawing, Drawing]]:
    yield "background", yours._replace(background=right.background), right
    yield "width", in_thin_lines(yours), in_thin_lines(right)
    yield "colour", in_black(yours), in_black(right)
    yield "moved", _laid_over(yours, right, lambda x, y: (x, y)), right
    for turned in (lambda x, y: (x, -y), lambda x, y: (-x, y)):
        yield "mirrored", _laid_over(yours, right, turned), right
    for turned in (lambda x, y: (y, -x), lambda x, y: (-y, x), lambda x, y: (-x, -y)):
        yield "turned", _laid_over(yours, right, turned), right
    sizes = [max(box[2] - box[0], box[3] - box[1]) - 1 for box in (yours.box(), right.box())]
    if min(sizes) > 0:
        factor = sizes[1] / sizes[0]
        yield "size", _laid_over(yours, right, lambda x, y: (x * factor, y * factor)), right


def _laid_over(yours: Drawing, right: Drawing, moved: Callable[[float, float], tuple[float, float]]) -> Drawing:
    def mapped(drawing: Drawing, move: Callable[[float, float], tuple[float, float]]) -> Drawing:
        marks = (m._replace(numbers=tuple(n for point in m.points() for n in move(*point))) for m in drawing.marks)
        return drawing._replace(marks=tuple(marks))

    yours = mapped(yours, moved)
    (left, bottom, *_), (to_left, to_bottom, *_) = yours.box(), right.box()
    return mapped(yours, lambda x, y: (x + to_left - left, y + to_bottom - bottom))
