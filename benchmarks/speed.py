"""Time the grader against plain pytest with Hypothesis, on the same submissions and cores, in one run.

    python benchmarks/speed.py [--right FILE] [--rounds N] [--students N] [--against PYTHON]

The timed files differ in every function, so no remembered result helps, and each class gets a new secret seed.
The sandbox is built beforehand, but for the first check, which `--against` times beside another release's.
"""

import argparse
import os
import random
import re
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import reduce
from itertools import count
from pathlib import Path
from statistics import median

from grader.core.install.teacher_folder import teacher_folder
from grader.core.source import Index
from grader.course.loading import load_course
from grader.course.snippets import merged
from grader.host.threads import cores
from grader.teacher.material.skeleton import skeleton
from grader.teacher.verify.catalogue import whole_solutions

PLAIN_CHECKS = Path(__file__).resolve().with_name("plain_checks.py")
STANDALONE = PLAIN_CHECKS.with_name("standalone.py")


class Bench:
    def __init__(self, folder: Path, rounds: int) -> None:
        self.folder, self.rounds = folder, rounds

    def unseen(self, source: str, inside: Path | None = None) -> Path:
        name = uuid.uuid4().hex[:12]
        path = (inside or self.folder) / name / "laby.py"
        path.parent.mkdir(parents=True)
        path.write_text(_marked(source, name), "utf-8")
        return path

    def run(self, *command: str | Path, python: str = sys.executable, **environment: str) -> None:
        done = subprocess.run(
            [python, "-m", *command], cwd=self.folder, env=os.environ | environment, capture_output=True
        )
        if done.returncode > 1:
            sys.exit(f"{command} failed:\n{done.stderr.decode()}{done.stdout.decode()}")

    def plain(self, file: Path) -> None:
        # Only the plugins that the baseline uses, so that our development tools do not slow it down.
        plugins = ["-p", "pytest_timeout", "-p", "no:cacheprovider", "-c", os.devnull]
        self.run("pytest", "-q", *plugins, PLAIN_CHECKS, LABY=str(file), PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")

    def seconds(self, job: Callable[[], object], rounds: int = 0) -> float:
        times = []
        for _ in range(rounds or self.rounds):
            start = time.perf_counter()
            job()
            times.append(time.perf_counter() - start)
        return median(times)

    def recheck(self, source: str) -> None:
        (self.folder / "laby.py").write_text(source, "utf-8")
        self.run("grader", "check")

    def check(self, source: str, *options: str) -> float:
        return self.seconds(lambda: self.run("grader", "check", self.unseen(source), *options))

    def first_check(self, source: str, python: str) -> float:
        def with_empty_cache() -> None:
            with tempfile.TemporaryDirectory() as cache:
                self.run("grader", "check", self.unseen(source), python=python, LABY_CACHE=cache)

        return self.seconds(with_empty_cache, rounds=3)


def _marked(source: str, name: str) -> str:
    """With an assignment of its own at the end of each function."""
    index = Index(source)
    for found in sorted(index.definitions, key=lambda found: -found.last):
        if not found.is_class and not found.is_local and not index.is_stub(found):
            index.lines.insert(found.last, f"{' ' * (found.indent + 4)}version_{name} = 0")
    return "\n".join(index.lines)


def a_class(students: int, wrong: int, only: str = "") -> list[str]:
    """Whole solutions in several styles, each with three exercises solved in another way, or else `only` this one.

    The first have a mistake.
    """
    chance, reference = random.Random(1), teacher_folder("reference")

    def texts(pattern: str) -> list[str]:
        return [path.read_text("utf-8") for path in sorted(reference.glob(pattern))]

    styles = [STANDALONE.read_text("utf-8"), *whole_solutions(load_course()).values()]
    # Endless loops are left out, since the baseline would wait for its timeout.
    mistakes = [text for text in texts("mistakes/*/wrong-*.py") if not re.search("endless|for ever|never ends", text)]
    other_ways, chosen = texts("solutions/*/right-*.py"), chance.sample(mistakes, wrong)
    if only:
        return [reduce(merged, chosen[number : number + 1], only) for number in range(students)]
    return [
        reduce(merged, [*chance.sample(other_ways, 3), *chosen[number : number + 1]], styles[number % len(styles)])
        for number in range(students)
    ]


def report(work: str, seconds: float, against: float | None = None, of: str = "plain pytest") -> None:
    ratio = f"   {of} takes {against:5.2f} s, {against / seconds:.2f} times as long" if against else ""
    print(f"{work:<36}{seconds:6.2f} s{ratio}", flush=True)


def measure(bench: Bench, right: str, students: int, against: str | None) -> None:
    course = load_course()
    first = bench.first_check(right, sys.executable)
    other = bench.first_check(right, against) if against else None
    report("check, the first after an install", first, other, "the other release")
    bench.run("grader", "prepare")
    bench.check(right)
    one_file = bench.check(right)
    report("check, a right file", one_file, bench.seconds(lambda: bench.plain(bench.unseen(right))))
    varied = a_class(bench.rounds, wrong=0)
    ours, theirs = iter(varied), iter(varied)
    report(
        "check, right files of a class",
        bench.seconds(lambda: bench.run("grader", "check", bench.unseen(next(ours)))),
        bench.seconds(lambda: bench.plain(bench.unseen(next(theirs)))),
    )
    edits = (merged(right, f"class Laby:\n    def dfs(self, a, b):\n        return {n}\n") for n in count())
    report("check, after editing one exercise", bench.seconds(lambda: bench.recheck(next(edits))))
    report("check, the skeleton", bench.check(skeleton(course, course.exercises, "en")))
    report("check --only bfs", bench.check(right, "--only", "bfs"))
    report("--help", bench.seconds(lambda: bench.run("grader", "--help")))
    loops = "".join(f"    def {e.name}(self, *args):\n        while True: pass\n" for e in course.exercises)
    report("check, 15 endless loops", bench.check(merged(right, f"class Laby:\n{loops}")), one_file, "a right file")

    measure_class(bench, "alike", a_class(students, students // 2, right))
    measure_class(bench, "varied", a_class(students, students // 2))


def measure_class(bench: Bench, name: str, sources: list[str]) -> None:
    files = [bench.unseen(source, bench.folder / name) for source in sources]
    with ThreadPoolExecutor(cores()) as pool:
        plain = bench.seconds(lambda: list(pool.map(bench.plain, files)), rounds=1)
    for work in (f"grade, {len(files)} {name} files", "grade, the same class again"):
        report(work, bench.seconds(lambda: bench.run("grader", "grade", name, "--out", f"{name}-out"), rounds=1), plain)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--right", type=Path, default=STANDALONE, help="a right submission")
    parser.add_argument("--rounds", type=int, default=5, help="each single file's figure is a median of so many")
    parser.add_argument("--students", type=int, default=20)
    parser.add_argument("--against", metavar="PYTHON", help="the Python of another release's environment")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        measure(Bench(Path(scratch), args.rounds), args.right.read_text("utf-8"), args.students, args.against)
