"""Classroom 50 starts this in a student's checkout, with whichever Python the assignment names."""

import os
import runpy
import shutil
import subprocess
import tempfile
from pathlib import Path

BUNDLE = Path(__file__).resolve().parent


def main() -> int:
    # Whatever the student committed under these names is neither kept nor written through.
    for output in (Path("result.json"), Path("release-body.md")):
        shutil.rmtree(output, ignore_errors=True)
        output.unlink(missing_ok=True)
    # A result without tests is the platform's form for an error. It stands only if grading does not finish.
    record = runpy.run_path(str(BUNDLE / "engine/grader/reports/ci/classroom50_record.py"))["record"]
    Path("result.json").write_text(record([]), "utf-8")
    with tempfile.TemporaryDirectory() as install:
        subprocess.run(["bash", str(BUNDLE / "setup.sh"), install], check=True)
        grade = [f"{install}/venv/bin/python", "-I", "-m", "grader.student.autograde", "classroom50"]
        return subprocess.run(grade, env={**os.environ, "LABY_CACHE": f"{install}/cache"}).returncode


if __name__ == "__main__":
    raise SystemExit(main())
