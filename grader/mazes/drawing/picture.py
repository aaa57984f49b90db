"""A scene that reports can draw without knowing mazes."""

from collections.abc import Sequence

from grader.core.texts import Texts
from grader.mazes.drawing.scene import Scene


class Picture(Scene):
    # The drawings are imported late: a right answer needs none.
    def as_text(self, pictures: Sequence[Scene], texts: Texts, width: int) -> str:
        from grader.mazes.drawing.text import draw

        return draw(pictures, texts, width)

    def as_html(self, pictures: Sequence[Scene], texts: Texts) -> str:
        from grader.mazes.drawing.svg import figures

        return figures(pictures, texts)
