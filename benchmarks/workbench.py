"""The workbench in Chromium, beside the command line.

    python benchmarks/workbench.py speed
    python benchmarks/workbench.py compare [--sample N] [PATH ...]
    python benchmarks/workbench.py steps

`compare` takes the catalogue, the whole solutions and the accidents; or the .py files under each PATH. A file in
a folder that is named after an exercise is a snippet, and goes into the base.py above it, or else into the reference.
`steps` finds, for several kinds of slow code, how much of it each side still lets pass.
The tab's memory, and the other browsers, are in browsers.py.
"""

import argparse
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from submissions import COURSE, RIGHT, starting
from workbench_kit import (
    ACCIDENTS,
    SLOW_WORK,
    Student,
    accident,
    installed_chromium,
    most_rounds,
    on_the_command_line,
    passes_on_the_command_line,
    slowed,
)

from grader.course.snippets import merged
from grader.teacher.material.workbench import write_workbench
from grader.teacher.verify.catalogue import catalogue, whole_solutions

ROUNDS = 5


def speed(new_student, args):
    times = {}

    def timed(name, began):
        times.setdefault(name, []).append(time.perf_counter() - began)

    for _ in range(ROUNDS):
        student = new_student()
        page = student.page
        began = time.perf_counter() - page.evaluate("performance.now()") / 1000
        page.wait_for_selector(".cm-line")
        timed("lesson and editor, from opening", began)
        student.open(RIGHT)
        timed("a whole right file, from opening", began)
        began = time.perf_counter()
        student.open(RIGHT)
        timed("a whole right file, again", began)
        for kind, first in (("right", "pass"), ("wrong", "goal = start")):
            student.paste(starting("bfs", first))
            page.click("#chip-bfs")
            timed_in_page = page.evaluate(
                """() => new Promise((done) => {
                    const [began, box] = [performance.now(), document.getElementById("feedback")];
                    document.getElementById("check").click();
                    new MutationObserver(() => box.ariaBusy === "false" && done(performance.now() - began))
                        .observe(box, {attributes: true});
                })"""
            )
            began = time.perf_counter() - timed_in_page / 1000
            timed(f"a {kind} bfs, to its feedback", began)
            student.total()
            timed(f"a {kind} bfs, to the new total", began)
        page.context.close()
    for name, seconds in times.items():
        print(f"{name:36}{statistics.median(seconds):5.2f} s  (at most {max(seconds):.2f})")
    return 0


def solutions(paths):
    """Each with its name, and its exercise if it is about one."""
    if not paths:
        yield from ((name, "", source.encode()) for name, source in whole_solutions(COURSE).items())
        yield from ((name, "", accident(name).encode()) for name in ACCIDENTS)
        yield from ((e.name, e.exercise.name, e.program.source.encode()) for e in catalogue(COURSE, COURSE.exercises))
    for file in (file for path in paths for file in sorted(path.rglob("*.py") if path.is_dir() else [path])):
        if file.parent.name in (exercise.name for exercise in COURSE.exercises):
            base = file.parent.with_name("base.py")
            source = merged(base.read_text("utf-8") if base.exists() else RIGHT, file.read_text("utf-8"))
            yield str(file), file.parent.name, source.encode()
        else:
            yield str(file), "", file.read_bytes()


def compare(new_student, args):
    chosen, student, different = list(solutions(args.paths)), new_student(), 0
    untouched = student.code()
    if args.sample:
        chosen = random.Random(0).sample(chosen, min(args.sample, len(chosen)))
    for name, exercise, data in chosen:
        if exercise:
            student.check(exercise, data.decode())
        else:
            student.paste(untouched)  # or a file that lacks a unit would join the last one's work
            student.open(data)
        in_page, expected = student.verdicts(), on_the_command_line(data, exercise and f"exercise:{exercise}")
        if found := [
            f"{one} {in_page[one]}, not {theirs}" for one, theirs in expected.items() if in_page[one] != theirs
        ]:
            different += 1
            print(f"{name}: the page gives {'; '.join(found)}", flush=True)
    print(f"{len(chosen) - different} of {len(chosen)} solutions have the same status and points.")
    return int(different > 0)


def steps(new_student, args):
    student, shares = new_student(), []
    for kind in SLOW_WORK:
        there = most_rounds(lambda rounds, kind=kind: passes_on_the_command_line(slowed(kind, rounds)))
        here = most_rounds(lambda rounds, kind=kind: student.check("countEdges", slowed(kind, rounds))[0] == "passed")
        shares.append(here / there)
        print(f"{kind:24}{there:9} rounds on the command line, {here / there:4.0%} of that in the page", flush=True)
    return int(max(shares) > 1)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    jobs = {job.__name__: job for job in (speed, compare, steps)}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("paths", nargs="*", type=Path, metavar="PATH")
    parser.add_argument("--sample", type=int, metavar="N")
    args = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        path = Path(scratch, "laby.html")
        write_workbench(path, COURSE)
        browser = playwright.chromium.launch(executable_path=installed_chromium())
        return jobs[args.job](
            lambda: Student(browser.new_context(offline=True, reduced_motion="reduce").new_page(), path), args
        )


if __name__ == "__main__":
    sys.exit(main())
