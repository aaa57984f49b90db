"""Pairs of submissions that are alike beyond the skeleton and beyond what the class commonly writes."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

MIN_SHARE = 0.6
MIN_RARE_FINGERPRINTS = 10  # about eight lines of code
MANY_RARE_FINGERPRINTS = 30  # with fewer, chance could explain a match inside a much longer file
SMALLEST_RING, LARGEST_RING = 8, 30  # the largest keeps the time in proportion to the class


@dataclass(frozen=True)
class Pair:
    """`share` is the part of the shorter one's own code that the other has too. Lines count from 1."""

    a: str
    b: str
    share: float
    lines_a: tuple[int, ...]
    lines_b: tuple[int, ...]


def similar_pairs(sources: Mapping[str, str], skeletons: Sequence[str]) -> list[Pair]:
    """The most alike first.

    Code that most of the class has is nobody's own. Two submissions are a pair if they share much of their own
    code, and enough of that is rare: held by no more students than a ring of copiers could have.
    """
    from grader.gradebook.fingerprints import Fingerprinter

    fingerprints_of = Fingerprinter(skeletons)
    prints = {student: fingerprints_of(source) for student, source in sorted(sources.items())}
    handed_out = {fingerprint for skeleton in skeletons for fingerprint in fingerprints_of(skeleton)}
    holders: dict[int, list[str]] = defaultdict(list)
    for student, found in prints.items():
        for fingerprint in found.keys() - handed_out:
            holders[fingerprint].append(student)
    half = max(len(sources) // 2, 2)
    ring = min(max(len(sources) // 4, SMALLEST_RING), LARGEST_RING)
    own = {student: {f for f in found if 0 < len(holders[f]) <= half} for student, found in prints.items()}

    def lines(student: str, shared: set[int]) -> tuple[int, ...]:
        return tuple(sorted({line for f in shared for stretch in prints[student][f] for line in stretch}))

    pairs = []
    for a in prints:
        rare_in_common = Counter(b for f in own[a] if len(holders[f]) <= ring for b in holders[f] if a < b)
        for b, rare in rare_in_common.items():
            if rare >= MIN_RARE_FINGERPRINTS:
                shared = own[a] & own[b]
                shorter, longer = sorted((len(own[a]), len(own[b])))
                if len(shared) >= MIN_SHARE * (shorter if rare >= MANY_RARE_FINGERPRINTS else longer):
                    pairs.append(Pair(a, b, len(shared) / shorter, lines(a, shared), lines(b, shared)))
    return sorted(pairs, key=lambda pair: (-pair.share, pair.a, pair.b))
