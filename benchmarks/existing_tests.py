"""Time a class of right solutions under a teacher's own tests, against one plain pytest for each student.

    python benchmarks/existing_tests.py [--students N] [--tests N] [--jobs N]

The time includes the first trial of the tests. Only the sandbox is built beforehand.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from grader.course.loading import load_course
from grader.host.threads import cores
from grader.host.wasm import build_image

SOLUTION = """
def digit_sum(number):
    return sum(map(int, str(number)))


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)

    def pop(self):
        if not self.items:
            raise IndexError("empty")
        return self.items.pop()
"""
OF_A_FUNCTION = """
    def test_digit_sum_{n}(self):
        self.assertEqual(digit_sum({ones}), {n})
"""
OF_A_CLASS = """
    def test_stack_{n}(self):
        stack = Stack()
        stack.push({n})
        self.assertEqual(stack.pop(), {n})
        with self.assertRaisesRegex(IndexError, "empty"):
            stack.pop()
"""


def tests(count: int) -> str:
    methods = ((OF_A_FUNCTION, OF_A_CLASS)[n % 2].format(n=n + 1, ones="1" * (n + 1)) for n in range(count))
    return "import unittest\nfrom sheet import Stack, digit_sum\nclass Tests(unittest.TestCase):" + "".join(methods)


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, "utf-8")


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=60)
    parser.add_argument("--tests", type=int, default=18)
    parser.add_argument("--jobs", type=int, default=cores())
    args = parser.parse_args()
    build_image(load_course())
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        write(folder / "course" / "course.toml", 'file = "sheet.py"')
        write(folder / "course" / "solutions" / "sheet.py", SOLUTION)
        unseen = f"{tests(args.tests)}# {uuid.uuid4()}\n"
        write(folder / "course" / "tests" / "test_sheet.py", unseen)
        students = [folder / "class" / f"student{number}" for number in range(args.students)]
        for student in students:
            write(student / "sheet.py", f"{SOLUTION}\nNAME = {student.name!r}\n")

        def python(*arguments: str, inside: Path = folder) -> None:
            environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
            subprocess.run([sys.executable, *arguments], cwd=inside, env=environment, check=True, capture_output=True)

        def plain(student: Path) -> None:
            python("-m", "pytest", "-q", "-p", "no:cacheprovider", str(folder / "course" / "tests"), inside=student)

        grading = ("grade", "class", "--out", "out", "--course", "course", "--jobs", str(args.jobs))
        ours = timed(lambda: python("-m", "grader", *grading))
        results = json.loads((folder / "out" / "results.json").read_bytes())["submissions"]
        assert all(result["points"] == result["max_points"] == args.tests for result in results)
        with ThreadPoolExecutor(args.jobs) as pool:
            theirs = timed(lambda: list(pool.map(plain, students)))
    print(f"{args.students} students: grader {ours:.1f} s, plain pytest {theirs:.1f} s, {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
