"""The catalogue's solutions, right and wrong, singly and in pairs."""

import os
import random
from functools import reduce

from submissions import COURSE, RIGHT

from grader.course.snippets import merged
from grader.teacher.verify.catalogue import built_in_folder


def known(*exercises):
    """Paths of snippets. A snippet's folder is named after its exercise."""
    paths = sorted(built_in_folder(COURSE).glob("*/*/*.py"))
    return [path for path in paths if path.parent.name in (exercises or [e.name for e in COURSE.exercises])]


def some(items, count):
    """A seeded choice. With LABY_LONG=N in the environment, N times as many."""
    return random.Random(0).sample(items, min(len(items), count * int(os.environ.get("LABY_LONG", "1"))))


def together(*paths):
    return reduce(merged, (path.read_text("utf-8") for path in paths), RIGHT)
