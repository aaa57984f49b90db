"""Why pip could not install something. `run.py` asks before any dependency is there."""

import platform
import re
import sysconfig

from grader.core.message import Message

_OFFLINE = re.compile(r"ConnectionError|ProxyError|SSLError|Timeout|timed out")
_NOT_MADE = re.compile(r"No matching distribution found for ([\w.-]+)")
_EMULATED = ("win32", "win-arm64")  # these computers can run the usual 64-bit Python


def cause_of_failure(pip_said: str) -> Message:
    if _OFFLINE.search(pip_said):
        return Message("host.install.offline")
    if not (lacking := _NOT_MADE.search(pip_said)):
        return Message("host.install.failed")
    if (kind := sysconfig.get_platform()) in _EMULATED:
        return Message("host.install.other_python", package=lacking[1], kind=kind)
    system = f"{platform.platform(terse=True)}, {platform.machine()}, Python {platform.python_version()}"
    return Message("host.install.not_made", package=lacking[1], system=system)
