"""Pairs of submissions that are alike beyond the skeleton and beyond what the class commonly writes."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from grader.teacher.gradebook.fingerprints import Fingerprinter, Fingerprints

MIN_SHARE = 0.6
MIN_RARE_FINGERPRINTS = 10  # about eight lines of code
MANY_RARE_FINGERPRINTS = 30  # with fewer, chance could explain a match inside a much longer file
SMALLEST_RING, LARGEST_RING = 8, 30  # the largest keeps the time in proportion to the class
_OPEN_BLOCKS, _MOST_BLOCKS = 4, 200
_REMEMBERED = 1000
_GAP = 3  # lines of common code between two matches do not end a block


@dataclass(frozen=True)
class Pair:
    """`share` is the part of the shorter one's own code that the other has too. Lines count from 1."""

    a: str
    b: str
    share: float
    blocks: tuple[tuple[range, range], ...] = ()  # each stretch of a's lines, with its counterpart in b


def similar_pairs(sources: Mapping[str, str], skeletons: Sequence[str]) -> list[Pair]:
    """The most alike first.

    Code that most of the class has is nobody's own. Two submissions are a pair if they share much of their own
    code, and enough of that is rare: held by no more students than a ring of copiers could have.
    """
    fingerprints_of = _remembering(tuple(skeletons))
    prints = {student: fingerprints_of(source) for student, source in sorted(sources.items())}
    handed_out = {fingerprint for skeleton in skeletons for fingerprint in fingerprints_of(skeleton)}
    holders: dict[int, list[str]] = defaultdict(list)
    for student, found in prints.items():
        for fingerprint in found.keys() - handed_out:
            holders[fingerprint].append(student)
    half = max(len(sources) // 2, 2)
    ring = min(max(len(sources) // 4, SMALLEST_RING), LARGEST_RING)
    own = {student: {f for f in found if 0 < len(holders[f]) <= half} for student, found in prints.items()}

    pairs = []
    for a in prints:
        rare_in_common = Counter(b for f in own[a] if len(holders[f]) <= ring for b in holders[f] if a < b)
        for b, rare in rare_in_common.items():
            if rare >= MIN_RARE_FINGERPRINTS:
                shared = own[a] & own[b]
                shorter, longer = sorted((len(own[a]), len(own[b])))
                if len(shared) >= MIN_SHARE * (shorter if rare >= MANY_RARE_FINGERPRINTS else longer):
                    blocks = _blocks(prints[a], prints[b], shared)
                    pairs.append(Pair(a, b, len(shared) / shorter, blocks))
    return sorted(pairs, key=lambda pair: (-pair.share, pair.a, pair.b))


@lru_cache(maxsize=1)
def _remembering(skeletons: tuple[str, ...]) -> Callable[[str], Fingerprints]:
    """After one late hand-in, the rest of the class is not read again."""
    return lru_cache(_REMEMBERED)(Fingerprinter(skeletons))


def _blocks(a: Fingerprints, b: Fingerprints, shared: set[int]) -> tuple[tuple[range, range], ...]:
    """Matches that touch on both sides are one block. Code that recurs is matched in the order of its places."""
    matches = {match for f in shared for match in zip(a[f], b[f], strict=False)}
    blocks: list[tuple[range, range]] = []
    for here, there in sorted(matches, key=lambda match: (match[0].start, match[1].start, *map(len, match))):
        for n, block in reversed(list(enumerate(blocks))[-_OPEN_BLOCKS:]):
            if _touch(block[0], here, _GAP) and _touch(block[1], there, _GAP):
                blocks[n] = _joined(block[0], here), _joined(block[1], there)
                break
        else:
            blocks.append((here, there))
    apart: list[tuple[range, range]] = []
    for here, there in sorted(blocks, key=lambda block: -len(block[0]))[:_MOST_BLOCKS]:
        if not any(_touch(here, one, -1) or _touch(there, other, -1) for one, other in apart):
            apart.append((here, there))
    return tuple(sorted(apart, key=lambda block: block[0].start))


def _touch(one: range, other: range, gap: int) -> bool:
    return one.start <= other.stop + gap and other.start <= one.stop + gap


def _joined(one: range, other: range) -> range:
    return range(min(one.start, other.start), max(one.stop, other.stop))
