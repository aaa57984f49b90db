"""Where the page is served. After a restart it is the same place again, so that an open tab goes on working."""

import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path

from grader.core.digest import digest
from grader.host.cache import recall, remember

_KEPT_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Address:
    port: int = 0
    secret: str = field(default_factory=lambda: secrets.token_urlsafe(24))
    since: float = field(default_factory=time.time)


def last_address(root: Path) -> Address:
    """A secret serves for a day at most."""
    last = Address(*kept) if (kept := recall("addresses", digest(str(root)))) else Address()
    return last if 0 <= time.time() - last.since < _KEPT_SECONDS else Address()


def keep_address(root: Path, address: Address) -> None:
    remember("addresses", digest(str(root)), (address.port, address.secret, address.since))
