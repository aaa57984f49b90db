"""Scripts, bytecode and the metered Python, made with Node and cached by what they are made from."""

import io
import json
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock

from grader.core.digest import digest, digest_of_files
from grader.core.install.package import WEB
from grader.host.cache import cache_folder, forget_old, recall, remember
from grader.teacher.material.student_package import Files
from grader.teacher.material.workbench.tools import Tools

SCRIPTS = WEB / "workbench" / "scripts"
_KIND = "workbench"
_GLUE = "pyodide.asm.mjs"


def zipped(files: Files, is_compressed: bool = False) -> bytes:
    """What is unpacked at once needs no compression: gzip does better on the whole."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in sorted(files.items()):
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED if is_compressed else zipfile.ZIP_STORED)
    return buffer.getvalue()


def unzipped(data: bytes) -> Files:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}


class Compiler:
    def __init__(self, tools: Tools) -> None:
        self._tools = tools
        self.pyodide = tools.modules / "pyodide"
        forget_old(_KIND)

    def cached(self, make: Callable[[], bytes], *made_from: object) -> bytes:
        key = digest(self._tools.folder.name, digest_of_files((SCRIPTS / "build").glob("*.*")), *made_from)
        with FileLock(cache_folder() / _KIND / f"{key}.lock"):
            made: bytes | None = recall(_KIND, key)
            if made is None:
                remember(_KIND, key, made := make())
        return made

    def bundle(self, name: str) -> str:
        """The script that starts at `scripts/NAME/main.ts`, or the page's at `start.ts`."""
        return self.cached(lambda: self._bundled(name).encode(), name, digest_of_files(SCRIPTS.rglob("*.ts"))).decode()

    def _bundled(self, name: str) -> str:
        in_node = {"platform": "node", "external": ["pyodide"]}
        in_browser = {"external": ["node:*", "ws"], "minify": True, "legalComments": "eof"}
        options: dict[str, object] = {
            "entryPoints": [str(SCRIPTS / name / ("start.ts" if name == "page" else "main.ts"))],
            "nodePaths": [str(self._tools.modules)],
            "bundle": True,
            "format": "esm",
            "target": "es2022",
            "write": False,
        } | (in_node if name == "build" else in_browser)
        with tempfile.TemporaryDirectory(dir=self._tools.folder) as scratch:
            if name == "worker":
                glue = Path(scratch, _GLUE)
                glue.write_bytes(self._changed("glue", (self.pyodide / _GLUE).read_bytes()))
                options["alias"] = {f"pyodide/{_GLUE}": str(glue)}
            built = f"require('esbuild').buildSync({json.dumps(options)}).outputFiles[0].text"
            return self._tools.node("--input-type=commonjs", "-p", built)

    def metered_python(self) -> bytes:
        return self._changed("meter", (self.pyodide / "pyodide.asm.wasm").read_bytes())

    def bytecode(self, sources: Files, optimize: int) -> Files:
        """For each source, under its name. Names are paths in the page's file system."""
        if not sources:
            return {}
        script, archive = SCRIPTS / "build" / "precompile.py", zipped(sources)
        return unzipped(self.cached(lambda: self._changed("precompile", archive, script, str(optimize)), archive))

    def _changed(self, step: str, data: bytes, *arguments: str | Path) -> bytes:
        with tempfile.TemporaryDirectory(dir=self._tools.folder) as scratch:  # from there, Node finds Pyodide
            script, file = Path(scratch, "main.mjs"), Path(scratch, "file")
            script.write_text(self.bundle("build"), "utf-8")
            file.write_bytes(data)
            self._tools.node(script, step, file, *arguments)
            return file.read_bytes()
