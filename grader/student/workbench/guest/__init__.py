"""Inside the page's guest, as `_sandbox.browser`: what componentize-py provides on a desktop."""

import importlib
import os
import sys
import time
from types import ModuleType

_TELLING = 1000  # the file descriptor that the worker listens on, and gives typed lines through
_EXCHANGE = 1002
_LONGEST_LINE = 1 << 16
_PYODIDE = ("js", "pyodide", "pyodide_js", "_pyodide", "_pyodide_core")
_write, _read = os.write, os.read
_clocks = dict(vars(time))


def tell(text: str) -> None:
    _write(_TELLING, text.encode(errors="replace"))


def exchange(message: str) -> str:
    """What is "written" is the size of the reply."""
    return _read(_EXCHANGE, _write(_EXCHANGE, message.encode())).decode()


def _typed() -> str:
    return _read(_TELLING, _LONGEST_LINE).decode()


def call(request: bytes) -> bytes:
    return str(_app.WitWorld().call(request.decode("latin-1"))).encode()


_hidden = [sys.modules.pop(name) for name in list(sys.modules) if name.partition(".")[0] in _PYODIDE]
sys.meta_path[:] = [finder for finder in sys.meta_path if isinstance(finder, type)]
sys.modules["wit_world"] = ModuleType("wit_world")
vars(sys.modules["wit_world"]).update(tell=tell, exchange=exchange, WitWorld=object)

_library = importlib.import_module(".library", __name__)
vars(sys.modules["_sandbox.environment.library"])["import_everything"] = _library.import_the_usual
_terminal = importlib.import_module(".terminal", __name__).Terminal(tell, _typed, _clocks)
_app = importlib.import_module("_sandbox.app")
_app._OPERATIONS.update(main=_terminal.run, prepare=_terminal.prepare, command=_terminal.command)
_app._OPERATIONS.update(written=_terminal.written, put_files=_terminal.put_files)
_library.shut()
