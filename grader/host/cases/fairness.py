"""Cases that every right program passes and that need the work done, whatever the solution happens to be like."""

from collections.abc import Sequence
from random import Random

from grader.core.call import Case, Seen, Watch
from grader.course.one_file.perturbing import with_other_order
from grader.host.cases.candidates import Pool
from grader.host.cases.reference_answers import fault_of
from grader.judge.asking.reference import Reference

_OTHER_FILES = 14
_FEWEST_ANSWERS = 2


def fair_to_all(reference: Reference, cases: list[Case], examples: int, public: Sequence[Case]) -> list[Case]:
    """Without those whose answer hangs on rounding or on a set's order. The first are `examples`, and stay."""
    if _remembers(reference, cases, public):
        cases = [(case[0].but(watch=(case[0].watch or Watch())._replace(afresh=True)), *case[1:]) for case in cases]
    drawn = reference.steady(cases[examples:])
    if public or len(drawn) >= len(cases) // 20:  # else the exercise is about just that
        cases = [*cases[:examples], *drawn]
    for runner in map(reference.runner_of, with_other_order(reference.solution.program().source)):
        verdicts = reference.passed_by(runner, cases)
        loose = [_in_any_order(case) for case, is_right in zip(cases, verdicts, strict=True) if not is_right]
        if not public and any(reference.passed_by(runner, loose)):
            raise fault_of(reference, "course.order_of_a_set")
        cases = [case for n, case in enumerate(cases) if verdicts[n] or n < examples]
    return cases


def with_other_files(reference: Reference, pool: Pool, cases: list[Case], chance: Random) -> list[Case]:
    """More cases: where a file that is written is there already, and where a data file lacks some of its lines."""
    data, more = reference.sandbox.files, list[Case]()
    written = [
        (case, call.reference.files) for case in cases for call in case if call.reference and call.reference.files
    ]
    for case, files in chance.sample(written, min(len(written), _OTHER_FILES)):
        other = chance.choice(written)[1]
        old = {name: (other.get(name) or text or "") * 2 for name, text in files.items() if name not in data}
        if all(text.strip() and not name.endswith(".json") for name, text in old.items()) and old:
            more.append((case[0].but(files=old), *case[1:]))
    answers = {repr([call.reference and call.reference.but(seen=Seen()) for call in case]) for case in cases}
    if cases and len(answers) < _FEWEST_ANSWERS:  # else it could be answered without reading
        named = [name for name in data if name in reference.solution.program().source or name in repr(cases[0][0].args)]
        texts = {name: data[name].decode("utf-8", "replace").splitlines(keepends=True) for name in named}
        for _ in range(_OTHER_FILES * bool(texts)):
            shorter = {name: _some_of(lines, chance) for name, lines in texts.items()}
            more.append((cases[0][0].but(files=shorter), *cases[0][1:]))
    before = len(pool.entries)
    pool.ask([(case, None) for case in more])
    return [entry.case for entry in pool.entries[before:]]


def _some_of(lines: list[str], chance: Random) -> str:
    """The first stays, as it may be a heading. If it is a number, it may count the others."""
    if len(lines) > 1 and lines[0].strip() == str(len(lines) - 1):
        return "".join(lines)
    return "".join(line for number, line in enumerate(lines) if number in (0, len(lines) - 1) or chance.random() < 0.7)


def _remembers(reference: Reference, cases: list[Case], public: Sequence[Case]) -> bool:
    """Whether the solution's own answers depend on earlier cases, as with a counter in a class."""
    if public:
        return any(case[0].watch and case[0].watch.afresh for case in public)
    return not all(reference.passed_by(reference.runner, cases[:: len(cases) // 40 + 1] * 2, afresh=False))


def _in_any_order(case: Case) -> Case:
    return tuple(
        call.but(watch=(call.watch or Watch())._replace(comparison=call.comparison._replace(any_order=True)))
        for call in case
    )
