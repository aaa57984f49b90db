"""Watches the unedited program on a few cases, to learn where its slip can be."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.judge.slips.edit_runner import EditRunner
from grader.judge.slips.editor import Clues
from grader.judge.slips.probes import Probe
from grader.sandbox.wire import Accident

_LINES_A_TICK = 12
_IF_ALL_PASSING_RAN = 0.6
_AWAY_FROM_THE_CRASH = 0.5


class _Failing(NamedTuple):
    probe: Probe
    lines: set[int]
    accident: Accident | None


def traced(
    edit_runner: EditRunner, known: Sequence[Probe], others: Sequence[Probe]
) -> tuple[Clues, list[Probe]] | None:
    """The clues, and the probes that fail, the smallest first. Those in `known` are expected to.

    A line is suspect if every failing probe runs it, and more so if no passing one does.
    """
    probes = [*known, *others]
    runs, seen = edit_runner.traced(probes, [_LINES_A_TICK * probe.ticks for probe in probes])
    failing, passing = list[_Failing](), list[set[int]]()
    for probe, (outcomes, lines, count) in zip(probes, runs, strict=True):
        probe.lines = count if outcomes else 0
        probe.unedited = outcomes
        if probe.accepts(outcomes):
            passing.append(lines)
        elif outcomes or probe in known:  # another may only have needed more time
            last = outcomes[-1] if outcomes else None
            failing.append(_Failing(probe, lines, last if isinstance(last, Accident) else None))
    if not failing:
        return None
    failing.sort(key=lambda one: (not one.probe.checks, one.probe.size))
    accident = next((one.accident for one in failing if one.accident), Accident(""))
    crash = next((line for module, line, _ in accident.frames[::-1] if edit_runner.editor.piece_at(module, line)), 0)
    suspicion = {
        line: _IF_ALL_PASSING_RAN * sum(line in lines for lines in passing) / max(len(passing), 1)
        + _AWAY_FROM_THE_CRASH * (crash not in (0, line))
        for line in sorted(set.intersection(*(one.lines for one in failing)))
    }
    return Clues(seen, suspicion, crash, unbound_in(accident) or accident.missing), [one.probe for one in failing]


def unbound_in(accident: Accident) -> str:
    """The variable that was read before it had a value."""
    found = re.search(r"'(\w+)'", accident.text) if accident.kind == "UnboundLocalError" else None
    return found[1] if found else ""
