"""Which modules a source imports. It is read as text, since it may have syntax errors."""

import re
from collections.abc import Iterator

_IMPORT = re.compile(r"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^()]*\)|.*)", re.MULTILINE)


def imported(module: str, source: str) -> Iterator[str]:
    """Every dotted name that an import line could mean."""
    for origin, names in _IMPORT.findall(source):
        if origin.startswith("."):
            package = module.split(".")[: len(origin.lstrip(".")) - len(origin)]
            origin = ".".join([*package, origin.lstrip(".")])
        for name in re.findall(r"[\w.]+|\*", names.partition("#")[0])[:100]:
            parts = [part for part in f"{origin}.{name}".split(".") if part.isidentifier() and len(part) < 100][:8]
            for length in range(1, len(parts) + 1):
                yield ".".join(parts[:length])
                yield ".".join([*parts[:length], "__init__"])


def module_name(file: str) -> str:
    return file.removesuffix(".py")
