"""`sys.monitoring`, for the length of a `with`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any


@contextmanager
def monitored(tool: int, callback: Callable[..., Any], *events: str) -> Iterator[None]:
    """Watchers that run at the same time need different numbers as `tool`."""
    monitoring = vars(sys)["monitoring"]
    flags = [getattr(monitoring.events, event) for event in events]
    monitoring.use_tool_id(tool, "script")
    for flag in flags:
        monitoring.register_callback(tool, flag, callback)
    monitoring.set_events(tool, sum(flags))
    try:
        yield
    finally:
        monitoring.set_events(tool, 0)
        monitoring.free_tool_id(tool)
