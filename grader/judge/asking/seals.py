"""Secret cases for a bundle, which anyone may read and which has no solution to ask.

It holds their questions, and one checksum over the answers to a whole set of them. That tells whether a program has
all of them right, and gives no single answer away.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from grader.core.call import Answer, Call, Case, Watch
from grader.core.digest import digest
from grader.judge.asking.case_set import Seal
from grader.judge.asking.examination import Examination
from grader.judge.asking.failure import is_stop
from grader.sandbox.wire import Outcome


def sealed(cases: Sequence[Case]) -> Seal:
    def question(call: Call) -> Call:
        return call.but(expected=None, reference=None, watch=(call.watch or Watch())._replace(exception=True))

    answers = ((call, call.reference) for case in cases for call in case)
    return Seal([tuple(map(question, case)) for case in cases], digest(*(_gist(*pair) for pair in answers)))


def breaks_every_seal(examination: Examination) -> bool:
    """It gives the solution's very answer to each public case, and yet goes wrong in each set of secret ones."""
    if not (seals := examination.case_set.seals) or examination.failures:
        return False
    known = [trial for trial in examination.trials() if trial.call.reference]
    if any(_gist(call, answer) != _gist(call, call.reference) for call, answer in known):
        return False
    return all(digest(*_answers(examination, seal.questions)) != seal.checksum for seal in seals)


def _answers(examination: Examination, cases: list[Case]) -> Iterable[str]:
    for case, outcomes in zip(cases, examination.session.run(examination.exercise, cases), strict=True):
        yield from map(_gist, case, outcomes)
        if is_stop(outcomes[-1]):
            return


def _gist(call: Call, answer: Outcome | None) -> str:
    if not isinstance(answer, Answer) or call.comparison.is_random:
        return ""
    watch = call.watch or Watch()
    words = answer.printed.split() * watch.output
    return _written([answer.value, bool(answer.raised), words, [*map(answer.changed_args.get, watch.arguments)]])


def _written(value: Any) -> str:
    """The same on every machine, and whatever the rounding."""
    if isinstance(value, dict | set | frozenset):
        return f"{{{', '.join(sorted(map(_written, value.items() if isinstance(value, dict) else value)))}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_written, value))}]"
    return f"{round(value, 6) + 0.0:.6g}" if isinstance(value, int | float) and abs(value) < 1e15 else repr(value)
