"""Classroom 50's result.json. A bundle runs this file before the grader is installed, so it imports none of it."""

from __future__ import annotations

import json
import os
import time
from typing import Any


def record(tests: list[dict[str, Any]]) -> str:
    """The platform's variables say whose result this is. Away from the platform, stand-ins keep the file valid."""

    def variable(name: str, stand_in: str = "unknown") -> str:
        return os.environ.get(name) or stand_in

    fields = {
        "schema": "classroom50/result/v1",
        "classroom": variable("CLASSROOM"),
        "assignment": variable("ASSIGNMENT"),
        "assignment_type": variable("ASSIGNMENT_TYPE", "individual"),
        "owner": variable("OWNER", variable("USERNAME")),
        "submission": variable("SUBMISSION_TAG", "submit/unknown"),
        "commit": variable("COMMIT_URL"),
        "release": variable("RELEASE_URL"),
        "review": variable("REVIEW_URL", variable("COMMIT_URL")),
        "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "score": sum(test["score"] for test in tests),
        "max-score": sum(test["max-score"] for test in tests),
        "tests": tests,
    }
    return json.dumps(fields, indent=2)
