"""One module for each format that a CI system reads. To add one, name its module here."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `grader check` reads the names at every start, and needs no more
    from grader.reports.ci.platform import CiPlatform

CI_PLATFORMS = ("github", "junit", "gradescope", "classroom50")


def ci_platform(name: str) -> "CiPlatform":
    platform: CiPlatform = importlib.import_module(f"{__name__}.{name}").PLATFORM
    return platform
