"""Cases that every right program passes and that need the work done, whatever the solution happens to be like."""

from collections.abc import Iterator, Sequence
from random import Random

from grader.core.call import EXAMPLE, Case, Seen, Watch
from grader.course.one_file.perturbing import with_other_order
from grader.course.one_file.statement import speaks_of_any_order
from grader.host.cases.candidates import Pool
from grader.host.cases.reference_answers import fault_of
from grader.judge.asking.reference import Reference

_OTHER_FILES = 14


def fair_to_all(reference: Reference, cases: list[Case], examples: int, public: Sequence[Case]) -> list[Case]:
    """Without those whose answer hangs on rounding or on a set's order. The first are `examples`, and stay."""
    if _remembers(reference, cases, public):
        cases = [(case[0].but(watch=(case[0].watch or Watch())._replace(afresh=True)), *case[1:]) for case in cases]
    drawn = reference.steady(cases[examples:])
    if public or len(drawn) >= len(cases) // 20:  # else the exercise is about just that
        cases = [*cases[:examples], *drawn]
    for runner in map(reference.runner_of, with_other_order(reference.solution.program().source)):
        verdicts = reference.passed_by(runner, cases)
        is_free = any(case[0].comparison.any_order for case in public) if public else not all(verdicts)
        if is_free and speaks_of_any_order(reference.solution.statements):  # so that is about the answer
            cases = [*map(_in_any_order, cases)]
            verdicts = reference.passed_by(runner, cases)
        loose = [_in_any_order(case) for case, is_right in zip(cases, verdicts, strict=True) if not is_right]
        if not public and any(reference.passed_by(runner, loose)):
            raise fault_of(reference, "course.order_of_a_set")
        cases = [case for n, case in enumerate(cases) if verdicts[n] or n < examples]
    return cases


def with_other_files(reference: Reference, pool: Pool, cases: list[Case], chance: Random) -> list[Case]:
    """More cases: where a file that is written is there already, and where a data file lacks some of its lines."""
    more = [*_with_old_files(reference, cases, chance), *_with_shorter_data(reference, cases, chance)]
    before = len(pool.entries)
    pool.ask([(case, None) for case in more])
    return [entry.case for entry in pool.entries[before:]]


def _with_old_files(reference: Reference, cases: list[Case], chance: Random) -> Iterator[Case]:
    """They hold what the solution wrote in another case."""
    written = [(case, files) for case in cases for call in case if call.reference and (files := call.reference.files)]
    for case, files in chance.sample(written, min(len(written), _OTHER_FILES)):
        other = chance.choice(written)[1]
        old = {name: other.get(name) or "" for name in files if name not in reference.sandbox.files}
        old = {name: text * (1 + (text == files[name])) for name, text in old.items()}
        if old and all(text.strip() and not name.endswith(".json") for name, text in old.items()):
            yield _with_files(case, old)


def _with_shorter_data(reference: Reference, cases: list[Case], chance: Random) -> Iterator[Case]:
    """Where any file may be named, or where the answer could else be given without reading."""
    data, source = reference.sandbox.files, reference.solution.program().source
    is_constant = len({_said(case) for case in cases}) < 2
    asked = ((case, repr([(call.args, call.typed) for call in case])) for case in cases)
    named = [(case, [n for n in data if repr(n) in text or (is_constant and n in source)]) for case, text in asked]
    named = [(case, names) for case, names in named if names and case[0].method != EXAMPLE]
    for case, names in chance.choices(named, k=_OTHER_FILES) if named else ():
        whole = {name: data[name].decode("utf-8", "replace").splitlines(keepends=True) for name in names}
        shorter = {name: _some_of(lines, chance) for name, lines in whole.items()}
        # A new tie, which the first or the last line may win, is nothing that the statement had to settle.
        if _minds_order(reference, case, whole) or not _minds_order(reference, case, shorter):
            yield _with_files(case, {name: "".join(lines) for name, lines in shorter.items()})


def _minds_order(reference: Reference, case: Case, files: dict[str, list[str]]) -> bool:
    def text(lines: list[str], step: int) -> str:
        return "".join(f"{line.rstrip()}\n" for line in (*lines[:1], *lines[1:][::step]))

    both = [_with_files(case, {name: text(lines, step) for name, lines in files.items()}) for step in (1, -1)]
    return len({isinstance(got, tuple) and "".join(sorted(_said(got))) for got in reference.answered(both)}) > 1


def _said(case: Case) -> str:
    return repr([call.reference and call.reference.but(seen=Seen()) for call in case])


def _with_files(case: Case, files: dict[str, str]) -> Case:
    return (case[0].but(files=files), *case[1:])


def _some_of(lines: list[str], chance: Random) -> list[str]:
    """The first stays, as it may be a heading. If it is a number, it may count the others."""
    if len(lines) > 1 and lines[0].strip() == str(len(lines) - 1):
        return lines
    return [line for number, line in enumerate(lines) if number in (0, len(lines) - 1) or chance.random() < 0.7]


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
