"""Makes the two modules importable."""

import sys
from types import ModuleType

from . import standard, tigerjython

MODULES = {"turtle": standard.EXPORTS, "gturtle": tigerjython.EXPORTS}


def install() -> None:
    for name, exports in MODULES.items():
        sys.modules[name] = ModuleType(name)
        vars(sys.modules[name]).update(exports, __all__=list(exports))
