"""Gradescope's results.json: a test for each exercise."""

import json
from typing import Any

from grader.core.result import Result
from grader.core.texts import Texts
from grader.reports.ci.platform import Autograder, CiPlatform
from grader.reports.plain_text import exercise_text, preface, total
from grader.reports.wording import Wording


def render(result: Result, words: Wording) -> str:
    tests = [
        {
            "name": exercise.name,
            "number": str(number),
            "status": "passed" if exercise.status == "passed" else "failed",
            "score": exercise.points,
            "max_score": exercise.max_points,
            "output": exercise_text(exercise, words),
        }
        for number, exercise in enumerate(result.exercises, 1)
    ]
    fault = [words("ci.unfinished")] if result.has_grader_error else []
    return _results(result.points, "\n\n".join([*fault, total(result, words), *preface(result, words)]), tests)


def unfinished(texts: Texts) -> str:
    """The result that stands if grading is cut short."""
    return _results(0, texts("ci.unfinished"), [])


def _results(score: float, output: str, tests: list[dict[str, Any]]) -> str:
    # Any other format would render a student's text as HTML.
    formats = dict.fromkeys(("output_format", "test_output_format", "test_name_format"), "text")
    return json.dumps({"score": score, "output": output, **formats, "tests": tests}, indent=2)


# Its container has half a core and 768 MB, however many cores it can see.
PLATFORM = CiPlatform(render, Autograder("submission", {"results/results.json": render}, jobs=1))
