"""CPU time of marking in a large class. Half have the reference's code and half one mistake, so grading is quick."""

import argparse
import tempfile
import time
from fractions import Fraction
from functools import partial
from pathlib import Path

from grader.course.loading import load_course
from grader.course.snippets import merged
from grader.teacher.results.results_folder import ResultsFolder

PROOFS = "## proofUniquePath\n\nTwo paths would make a cycle.\n\n## proofEdgeCount\n\nBy induction.\n"


def make_class(root, size):
    right = load_course().reference()
    wrong = merged(right, "class Laby:\n    def countEdges(self):\n        return 'many'\n")
    rows = ["Identifier,Full name,Grade,Maximum grade,Feedback comments"]
    for n in range(1, size + 1):
        folder = root / "class" / f"Name{n} Family{n}_{n}_assignsubmission_file"
        folder.mkdir(parents=True)
        (folder / "laby.py").write_text(wrong if n % 2 else right, "utf-8")
        (folder / "proofs.md").write_text(PROOFS, "utf-8")
        rows.append(f"Participant {n},Name{n} Family{n},,100,")
    (root / "worksheet.csv").write_text("\n".join(rows), "utf-8")


def timed(name, step):
    started = time.process_time()
    step()
    print(f"{name:24}{time.process_time() - started:7.2f} s", flush=True)


def mark_first(folder):
    entry = folder.book().entries[0]
    version = entry.scores["proofUniquePath"].mark.version
    folder.set_mark(entry.student.key, "proofUniquePath", version, points=Fraction(2))
    folder.book()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("students", nargs="?", type=int, default=1000)
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        make_class(root, parser.parse_args().students)
        options = {"seed": 0, "jobs": 1, "worksheet": root / "worksheet.csv"}
        timed("grade", partial(ResultsFolder(root / "out").grade, root / "class", options))
        folder = ResultsFolder(root / "out")
        timed("open", folder.book)
        timed("save a mark", partial(mark_first, folder))
        for name in folder.downloads():
            timed(name, partial(folder.download, name))
        timed("publish", folder.publish)
        timed("open and close", ResultsFolder(root / "out").publish)
