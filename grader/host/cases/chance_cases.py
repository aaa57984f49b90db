"""The cases of an exercise that uses chance: a few questions, each asked many times over."""

from collections.abc import Sequence
from math import log
from random import Random

from grader.core.call import EXAMPLE, Answer, Case, Watch
from grader.course.channels.chance import frequencies
from grader.course.one_file.exercises import Part, outline_of
from grader.course.one_file.values.traits import has_ties, is_degenerate
from grader.host.cases.reference_answers import Effects
from grader.judge.asking.reference import Reference
from grader.judge.asking.shrinking import weight

_TRIED = 48
_FEW_RUNS, _MANY_RUNS, _RUNS_IF_ALL_DIFFER = 100, 3000, 1000
_MOST_BRANCHES = 200_000  # in all runs of one question
_SOLUTION_RUNS = 5  # for each of the student's
# All questions together must stay below the sixty tests of `statistics.py`.
_EVERYDAY, _EDGES, _SECRET = 12, 5, 3
_TELLING_COUNTS = (3, 6, 24)  # of possible results: few show a small bias soonest, and more show what few do not
_MOST_STEPS = 6  # with an object


def chance_parts(
    reference: Reference, cases: list[Case], public: Sequence[Case], chance: Random
) -> dict[Part, list[Case]] | None:
    """None if the solution's answers do not depend on its draws. `cases` begin with the examples."""
    if public and not any(case[-1].comparison.is_random for case in public):
        return None
    written = [case for case in cases if case[0].method == EXAMPLE]
    drawn = [case[: _MOST_STEPS + 1] for case in cases if case[0].method != EXAMPLE]
    rest, share = sorted(drawn[3:], key=weight), (_SECRET if public else _TRIED) // 3
    plain = [case for case in rest if _is_plain(case)]
    some = [*drawn[:3], *rest[:share], *plain[:: len(plain) // share + 1], *chance.sample(rest, min(share, len(rest)))]
    some = list({id(case): case for case in some}.values())
    work = {id(case): 1 + sum(call.reference.seen.work for call in case if call.reference) for case in some}
    tried = [(case, got) for case in some if (got := _repeated(reference, case, _FEW_RUNS, chance))]
    results = {id(case): len(_tally(got)) for case, got in tried}
    if not public and set(results.values()) <= {1}:
        return None
    has_dialogue = outline_of(reference.exercise).has_dialogue
    effects = Effects(public or [*written, *(got for _, got in tried)], reference.solution.statements, has_dialogue)

    def asked(chosen: Sequence[Case], runs: int = _FEW_RUNS) -> list[Case]:
        found = []
        for case in chosen:
            most = _RUNS_IF_ALL_DIFFER if results[id(case)] > 0.9 * _FEW_RUNS else _MANY_RUNS
            # A shuffle that swaps each item with any other is off by only a few percent.
            factor = 3 if any(isinstance(arg, list) for arg in case[-1].args) and 12 < results[id(case)] < 40 else 1
            its_runs = max(_FEW_RUNS, min(runs, factor * min(most, _MOST_BRANCHES // work[id(case)])))
            if got := _repeated(reference, case, its_runs * _SOLUTION_RUNS, chance):
                found.append(_for_students(effects.watched(got), its_runs, chance))
        return sorted(found, key=weight)

    ending = [case for case, got in tried if all(run.raised != "EOFError" for run, _ in _tally(got))]
    usable = ending if any(results[id(case)] > 1 for case in ending) else [case for case, _ in tried]
    varied = [case for case in usable if results[id(case)] > 1]
    if public:
        return {"everyday": asked(varied[:_SECRET]), "harder": [], "edges": []}
    usual = [case for case in varied if _is_plain(case)] or varied
    everyday = [*usual[:3], *usual[3 :: max(1, len(usual) // (_EVERYDAY - 3))]][:_EVERYDAY]
    telling = (min(usual, key=lambda case: abs(log(results[id(case)] / n))) for n in _TELLING_COUNTS)
    odd = [case for case in usable if not any(case is other for other in usual)]
    ties = [case for case in odd if has_ties(case)]
    edges = [*[case for case in odd if not has_ties(case)][:_EDGES], *ties[:: len(ties) // _EDGES + 1]] or usual[-1:]
    return {
        "everyday": [*map(effects.watched, written), *asked(everyday)],
        "harder": asked([*{id(case): case for case in telling}.values()], 3 * _MANY_RUNS),
        "edges": asked(edges),
    }


def _is_plain(case: Case) -> bool:
    return not (is_degenerate(case) or has_ties(case))


def _tally(case: Case) -> Sequence[tuple[Answer, int]]:
    assert case[-1].reference
    return case[-1].reference.seen.tally


def _repeated(reference: Reference, case: Case, runs: int, chance: Random) -> Case | None:
    last = case[-1].but(seed=chance.getrandbits(31), watch=Watch(repeats=runs))
    (got,) = reference.answered([(*(call.but(watch=None) for call in case[:-1]), last)])
    return got if isinstance(got, tuple) and len(got) == len(case) else None


def _for_students(case: Case, runs: int, chance: Random) -> Case:
    """With the solution's counts in place of its runs, and with other luck than it had."""
    raises, calls = any(run.raised not in ("", "EOFError") for run, _ in _tally(case)), []
    for call in case:
        watch = call.watch or Watch()
        comparison = call.comparison._replace(is_random=True)
        calls.append(call.but(watch=watch._replace(comparison=comparison, exception=raises)))
    last, right = calls[-1], calls[-1].reference
    assert last.watch and right
    expected = frequencies(last, right)
    watch = last.watch._replace(repeats=runs, may_pause=last.watch.may_pause and not expected.runs_out)
    right = right.but(seen=right.seen._replace(tally=()))
    return (*calls[:-1], last.but(watch=watch, expected=expected, reference=right, seed=chance.getrandbits(31)))
