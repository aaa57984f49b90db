"""What the maze course adds to the workbench's page."""

from collections.abc import Sequence
from typing import Any

from grader.course import Exercise
from grader.course.loading import Course
from grader.mazes.player import page
from grader.mazes.player.own_maze import editor_html
from grader.reports.wording import Wording

from .lesson_widgets import newest_slider, search_quiz


def parts(course: Course, exercises: Sequence[Exercise], words: Wording) -> dict[str, Any]:
    """A widget goes after the lesson's picture of that name."""
    editor = editor_html(exercises, words)
    return {
        "scripts": [*page.SCRIPTS, page.WEB / "editor.js", page.WEB / "lesson_widgets.js"],
        "styles": [*page.STYLES, page.WEB / "widgets.css"],
        "playground": {"title": words("editor.title"), "html": editor} if editor else None,
        "widgets": {"pictures/depth-and-breadth.svg": search_quiz(words), "pictures/growing.svg": newest_slider(words)},
    }
