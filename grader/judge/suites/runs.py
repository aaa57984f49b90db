"""Has tests run on a program. A test that is stopped takes the instance with it, so those after it get a new one."""

from collections.abc import Iterable
from dataclasses import replace

from grader.course.tested.suites import Suite
from grader.judge.suites.transcripts import standing_alone
from grader.sandbox.runner import Runner
from grader.sandbox.test_runs import COLLECTING, Failure, Job, Report

_MOST_STOPS = 12


def reports_of(runner: Runner, suite: Suite, keys: Iterable[str], until_failure: bool = False) -> dict[str, Report]:
    """One for each of `keys`. A test that did not come to run has failed."""
    waiting, found = dict.fromkeys(keys), dict[str, Report]()
    job = Job(suite, runner.load_request(), frozenset(), runner.sandbox.limits.steps, until_failure=until_failure)
    while waiting:
        collecting, *reports = runner.sandbox.start().run_tests(replace(job, keys=frozenset(waiting)))
        for report in reports:
            said = len(report.messages)
            report.messages = standing_alone(report.messages, collecting.messages)
            if report.failure:
                report.failure.end += len(report.messages) - said
            found[report.key] = report
            del waiting[report.key]
        last = reports[-1] if reports and reports[-1].is_stopped else collecting
        job = replace(job, stops=job.stops + 1)
        if last.key == COLLECTING or until_failure or job.stops == _MOST_STOPS:
            failure = last.failure or Failure()
            return found | {key: Report(key, failure=failure, messages=last.messages) for key in waiting}
    return found
