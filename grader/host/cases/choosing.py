"""The cases of a one-file exercise: a few of every kind from a large pool, sorted into its checks."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import zip_longest
from random import Random
from typing import NamedTuple, TypeVar

from grader.core.call import EXAMPLE, Case, Seen
from grader.course.one_file.exercises import Part, outline_of
from grader.course.one_file.values.traits import behaviour, has_negatives, has_ties, is_degenerate, parts_of, traits
from grader.host.cases import drawing_cases
from grader.host.cases.boundaries import Boundaries
from grader.host.cases.candidates import Entry, Pool
from grader.host.cases.chance_cases import chance_parts
from grader.host.cases.fairness import fair_to_all, with_other_files
from grader.host.cases.reference_answers import Effects, fault_of, restricted
from grader.host.cases.steering import Arguments, TypedLines
from grader.host.cases.typist import Typist
from grader.judge.asking.reference import Reference
from grader.judge.asking.shrinking import weight

Item = TypeVar("Item")


class Effort(NamedTuple):
    themes: int
    rounds: int  # of variation; three times as many if few questions get through
    cases: int


_PUBLIC, _SECRET = Effort(themes=80, rounds=4, cases=400), Effort(themes=20, rounds=1, cases=30)
_ROUND = 450
_CALLS_WORTH_A_CASE = 3  # for a class, whose cases are long
_OF_EACH_BEHAVIOUR = 6
_FIRST_ALIKE, _MOST_HELD_BACK = 13, 12  # so few that most runs ask them all
_PARTS: tuple[Part, ...] = ("everyday", "harder", "edges")


def drawn_parts(reference: Reference, seed: int | None, public: Sequence[Case]) -> dict[Part, list[Case]]:
    """The public cases for the seed None. Secret ones are none of the `public`."""
    effort, name = _PUBLIC if seed is None else _SECRET, f"{reference.exercise.name} {seed}"
    signature, chance, is_public = reference.solution.signature, Random(name), seed is None
    has_dialogue = outline_of(reference.exercise).has_dialogue
    count = effort.cases // (_CALLS_WORTH_A_CASE if signature.is_class else 2 if has_dialogue else 1)
    pool = Pool(reference, name, effort.themes)
    pool.leave_out(public)
    if has_dialogue:
        examples = Typist(reference, pool, chance).fill(effort.rounds)
    else:
        examples = _fill(pool, effort, count, public, is_public)
    known = {*map(id, examples)}
    entries = [one for one in pool.entries if id(one.case) not in known]
    if has_drawings := drawing_cases.has_drawings([*examples, *(one.case for one in entries)]):
        if reference.exercise.draws:
            raise fault_of(reference, "course.random_drawing")
        entries, count = drawing_cases.telling(entries), min(count, drawing_cases.COUNT)
    if is_public and len(entries) <= count:
        entries = _without_a_secret_share(entries)
    chosen = [*examples * is_public, *_varied(entries, count, chance)]
    chosen += with_other_files(reference, pool, chosen, chance)
    parts = chance_parts(reference, chosen, public, chance) if reference.exercise.draws else None
    if not parts:
        effects = Effects(public or [*examples, *(one.case for one in pool.entries)], signature.statement, has_dialogue)
        if is_public and effects.are_none:
            raise fault_of(reference, "course.no_effect")
        if is_public and not (has_drawings or reference.exercise.draws):
            steering = TypedLines(pool, chance) if has_dialogue else Arguments(signature, pool, chance)
            chosen += Boundaries(reference, steering, effects, chance).missing_from(chosen)
        watched = [effects.watched(case, _has_literals(case)) for case in chosen]
        parts = _sorted_in(fair_to_all(reference, watched, len(examples) * is_public, public), must_fill=is_public)
        if has_dialogue:  # these are not shrunk, and a student knows the statement's runs
            told = {case[0].typed for case in examples}
            parts = {part: sorted(cases, key=lambda case: case[0].typed not in told) for part, cases in parts.items()}
    parts["all"] = [*{id(case): case for cases in parts.values() for case in cases}.values()]
    parts["allowed"] = restricted(
        reference, parts["all"] if not reference.exercise.draws else parts["everyday"], is_public
    )
    return parts


def _fill(pool: Pool, effort: Effort, count: int, public: Sequence[Case], is_public: bool) -> list[Case]:
    """The result has the examples."""
    examples = pool.add_examples() if is_public else []
    pool.ask([(case, None) for case in pool.drawn()])
    if drawing_cases.has_drawings(one.case for one in pool.entries):
        drawing_cases.add_enlarged(pool, Random(len(public)))
        count = min(count, drawing_cases.COUNT)
    elif is_public:
        pool.add_grid()
    for number in range(3 * effort.rounds):
        if number < effort.rounds or len(pool.entries) < 2 * count:
            pool.vary(_ROUND * count // effort.cases, public)
    if is_public:
        pool.refuse_if_too_few()
    return examples


def _without_a_secret_share(entries: list[Entry]) -> list[Entry]:
    """Where there are few questions, some that are like many others stay secret. Else a table would have them all."""
    telling = {*map(id, _at_boundaries(entries, entries))}
    alike: dict[Hashable, list[Entry]] = {}
    for entry in sorted(entries, key=lambda entry: (weight(entry.case), repr(entry.case[0].args))):
        if not entry.is_near_miss and id(entry) not in telling:
            alike.setdefault(entry.behaviour, []).append(entry)
    held_back = _in_turn((one for some in alike.values() for one in some[_FIRST_ALIKE:-1:2]), lambda one: one.behaviour)
    secret = {*map(id, held_back[:_MOST_HELD_BACK])}
    return [entry for entry in entries if id(entry) not in secret]


def _varied(entries: list[Entry], count: int, chance: Random) -> list[Case]:
    """The smallest and the boundaries, and then in turn one of each behaviour and of each kind of argument."""
    entries = sorted(entries, key=lambda entry: weight(entry.case))
    smallest, others = entries[: count // 10], entries[count // 10 :]
    chance.shuffle(others)
    others = _in_turn(others, lambda entry: (entry.behaviour, traits(entry.case)))
    typed_at_boundaries = [entry for entry in others if entry.is_near_miss and entry.case[0].typed]
    chosen = [*smallest, *[*typed_at_boundaries, *_at_boundaries(others, entries)][: count // 2]]
    places = [_part_of(entry.case) for entry in others]
    for part in _PARTS:
        its = [entry for entry, place in zip(others, places, strict=True) if place == part]
        # By behaviour alone, the one that nearly all questions have would get as few cases as a rare one.
        chosen += [
            *_in_turn(its, lambda entry: (entry.behaviour, entry.is_near_miss))[: count // 5],
            *its[: count // 7],
        ]
    return list({id(entry): entry.case for entry in (*chosen, *others)}.values())[:count]


def _at_boundaries(some: list[Entry], every: list[Entry]) -> list[Entry]:
    """Those of whole numbers alone, where one more or less makes the solution go another way."""
    known = {entry.case[0].args: entry for entry in every if len(entry.case) == 1 and _is_numbers(entry.case[0].args)}

    def is_at_one(entry: Entry) -> bool:
        args = entry.case[0].args
        beside = ((*args[:i], args[i] + step, *args[i + 1 :]) for i in range(len(args)) for step in (-1, 1))
        return any(known.get(other, entry).behaviour != entry.behaviour for other in beside)

    return [entry for entry in some if known and _is_numbers(entry.case[0].args) and is_at_one(entry)]


def _is_numbers(args: tuple[object, ...]) -> bool:
    return {*map(type, args)} == {int}


def _in_turn(items: Iterable[Item], kind: Callable[[Item], Hashable]) -> list[Item]:
    """The first of each kind, then the second of each, and so on."""
    groups: dict[Hashable, list[Item]] = {}
    for item in items:
        groups.setdefault(kind(item), []).append(item)
    return [item for row in zip_longest(*groups.values()) for item in row if item is not None]


def _part_of(case: Case) -> Part:
    if case[0].method == EXAMPLE:
        return "everyday"
    return "edges" if is_degenerate(case) or has_negatives(case) else "harder" if has_ties(case) else "everyday"


def _sorted_in(cases: list[Case], must_fill: bool) -> dict[Part, list[Case]]:
    cases = sorted(cases, key=weight)
    place = {id(case): _part_of(case) for case in cases}
    # Where ties or signs are what the exercise is about, the solution shows it by going another way. Half of
    # such cases are everyday ones.
    for part in _PARTS[1:]:
        usual = Counter(behaviour(case) for case in cases if place[id(case)] == "everyday")
        its = (case for case in cases if place[id(case)] == part and not is_degenerate(case))
        own_way = [case for case in its if usual[behaviour(case)] < _OF_EACH_BEHAVIOUR]
        place |= dict.fromkeys(map(id, own_way[::2]), "everyday")
    parts = {part: [case for case in cases if place[id(case)] == part] for part in _PARTS}
    if must_fill:
        answers = {
            repr([call.reference and call.reference.but(seen=Seen()) for call in case]) for case in parts["everyday"]
        }
        if len(parts["everyday"]) < _OF_EACH_BEHAVIOUR or len(answers) == 1:  # a constant must not pass
            parts["everyday"] = cases
        third = len(parts["everyday"]) // 3 + 1
        parts["harder"] = parts["harder"] or parts["everyday"][-third:]
        parts["edges"] = parts["edges"] or parts["everyday"][:third]
    return parts


def _has_literals(case: Case) -> bool:
    """Whether `is` could tell two equal arguments apart."""
    parts = (part for call in case for part in parts_of(call.args))
    return any(len(part) > 1 if type(part) is str else type(part) is int and not -5 <= part <= 256 for part in parts)
