"""Words for a page with inputs."""

from typing import Any

from grader.core.texts import Texts


class OnPage(Texts):
    """Where a text speaks of options or of files to edit, its sibling `KEY_on_page` speaks of the page instead."""

    def entry(self, key: str) -> Any:
        return super().entry(f"{key}_on_page") or super().entry(key)
