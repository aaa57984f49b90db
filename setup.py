"""Puts the ready-made sandbox into the package. Everything else is in pyproject.toml."""

import shutil
import sys
from pathlib import Path

from setuptools import setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).resolve().parent


class BuildWithSandbox(build_py):
    def run(self) -> None:
        sys.path.insert(0, str(ROOT))
        from grader.sandbox.component import PREBUILT, name_of, packed

        guest = ROOT / "grader" / "mazes" / "guest"
        path = PREBUILT / name_of(guest)
        if not path.exists():
            content = packed(guest)
            shutil.rmtree(PREBUILT, ignore_errors=True)
            PREBUILT.mkdir()
            path.write_bytes(content)
        shutil.rmtree(Path(self.build_lib, "grader"), ignore_errors=True)  # what an earlier build left
        super().run()


setup(cmdclass={"build_py": BuildWithSandbox})
