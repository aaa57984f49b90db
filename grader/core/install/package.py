"""Where the package keeps its own files."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

PACKAGE = Path(__file__).parents[2]
WEB = PACKAGE / "web"
MANIFEST = "course.toml"


def built_in_course() -> Path | None:
    """The folder of the course that comes with the package. The handout of a course that stands alone has none."""
    return next((path.parent for path in PACKAGE.glob(f"*/{MANIFEST}")), None)


@cache
def built_in_manifest() -> dict[str, Any]:
    folder = built_in_course()
    return tomllib.loads((folder / MANIFEST).read_text("utf-8")) if folder else {}
