"""What a bundle runs on its platform: `python -I -m grader.student.autograde PLATFORM`, in the platform's folder.

Course, exercises and language are the install's own. The student's folder gives nothing but the code to grade.
"""

import secrets
import sys
from pathlib import Path

from grader.core.message import Message
from grader.core.options import Options
from grader.core.program import Program
from grader.course.folder.edition import edition
from grader.host.files import write_atomically
from grader.host.local_judge import LocalJudge
from grader.intake.folders.submission import read_submission
from grader.reports.ci import ci_platform
from grader.reports.wording import Wording


def main(platform: str) -> int:
    run, installed, seed = ci_platform(platform).autograder, edition(), secrets.randbits(48)
    assert run
    judge = LocalJudge(Options(installed.course, installed.only, seed))
    words, file = Wording(judge.course, installed.lang), judge.course.file
    print(words("handout.seed", seed=seed), flush=True)
    found = read_submission(Path(run.submission), judge.course).program
    result = judge.grade(found or Program(file, "", notes=(Message("ci.no_file"),)), run.jobs)
    for name, render in run.results.items():
        write_atomically(Path(name), render(result, words))
    return 3 if result.has_grader_error else 0


if __name__ == "__main__":
    raise SystemExit(main(sys.argv[1]))
