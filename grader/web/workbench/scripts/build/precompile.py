"""Runs in Pyodide while the page is built: in a zip file, each source gives way to its bytecode."""

import importlib.util
import marshal
import zipfile

_NEVER_COMPARED_WITH_SOURCE = (1).to_bytes(4, "little") + bytes(8)


def precompile(path: str, optimize: int) -> None:
    with zipfile.ZipFile(path) as archive:
        sources = {name: archive.read(name) for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, source in sources.items():
            code = compile(source, f"/{name}c", "exec", dont_inherit=True, optimize=optimize)
            archive.writestr(name, importlib.util.MAGIC_NUMBER + _NEVER_COMPARED_WITH_SOURCE + marshal.dumps(code))
