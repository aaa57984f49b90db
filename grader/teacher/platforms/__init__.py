"""One module for each learning platform, with its download and upload. To add one, name its module here."""

import importlib
from pathlib import Path
from typing import Any

from grader.course.loading import Course
from grader.intake.folders.model import Download
from grader.intake.folders.sought import Sought
from grader.teacher.platforms.platform import LearningPlatform

LEARNING_PLATFORMS = ("moodle", "openolat", "teams", "canvas", "ilias")
"""A download is offered to them in this order."""


def learning_platforms() -> list[LearningPlatform]:
    return [importlib.import_module(f"{__name__}.{name}").PLATFORM for name in LEARNING_PLATFORMS]


def read_class(source: Path, course: Course, **options: Any) -> Download:
    """Any platform's download. The options are those of `read_download`."""
    from grader.teacher.downloads.reading import read_download

    formats = [platform.download for platform in learning_platforms()]
    return read_download(source, Sought.of(course), formats, **options)
