"""The parts of a verification. Each gives a few lines of figures, and what it found amiss."""

import statistics
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from grader.course.exercise import Exercise
from grader.judge.failure import CheckFault
from grader.reports.wording import Wording
from grader.verify.catalogue import Entry, catalogue
from grader.verify.examiner import Examiner
from grader.verify.replays import confirmed
from grader.verify.verdicts import Graded, empty_entries, graded, right_entries


@dataclass
class Section:
    figures: list[str]
    problems: list[str] = field(default_factory=list)  # the checks give a wrong verdict or false feedback
    faults: list[str] = field(default_factory=list)  # a check broke
    remarks: list[str] = field(default_factory=list)  # worth a look, and no failure


def sections(examiner: Examiner, exercises: Sequence[Exercise], with_mutants: bool) -> Iterator[Section]:
    listed = catalogue(examiner.course, exercises)

    def grade(entries: Sequence[Entry], title: str) -> list[Graded]:
        return examiner.each(partial(graded, examiner), entries, title)

    right = [*right_entries(examiner.course, exercises), *(entry for entry in listed if entry.label == "right")]
    yield (passing := verdict_section(examiner, grade(right, "right solutions"), "right solutions pass"))
    if passing.problems or passing.faults:
        return  # checks that fail a right solution would catch every mistake, and prove nothing
    empty = grade(list(empty_entries(examiner, exercises)), "constant answers")
    yield verdict_section(examiner, empty, "skeletons and constant answers earn nothing")
    mistakes = grade([entry for entry in listed if entry.label != "right"], "mistakes")
    yield verdict_section(examiner, mistakes, "listed mistakes are caught")
    if caught := [mistake for mistake in mistakes if mistake.result.status == "failed"]:
        yield feedback_section(caught)
    if with_mutants:
        yield mutant_section(examiner, exercises)


def verdict_section(examiner: Examiner, results: Sequence[Graded], claim: str) -> Section:
    words, problems = Wording(examiner.course, "en"), []
    for one in results:
        if one.objection:
            problems.append(f"{one.entry.name} {one.objection}.")
            if one.entry.label == "right" and (feedback := one.feedback):
                problems[-1] += f"\n{feedback.call}: {words.say(feedback.finding)}".replace("\n: ", "\n")
    faults = [f"A check of {one.result.name} broke on {one.entry.name}.\n{one.fault}" for one in results if one.fault]
    steady = f", with the same points for {len(examiner.seeds)} seeds" if len(examiner.seeds) > 1 and results else ""
    return Section(
        [f"{len(results) - len(problems) - len(faults)} of {len(results)} {claim}{steady}."], problems, faults
    )


def feedback_section(caught: Sequence[Graded]) -> Section:
    slips = [mistake for mistake in caught if mistake.entry.label != "empty"]
    diagnosed = [mistake for mistake in caught if mistake.feedback and mistake.feedback.diagnosis]
    figures = [
        f"{_share([slip for slip in slips if slip.result.points], slips)} attempts with one slip keep some points.",
        f"{_share(diagnosed, caught)} mistakes get a diagnosis.",
    ]
    if sizes := counterexample_sizes(caught):
        ninth = sizes[-1 - len(sizes) // 10]
        figures.append(
            f"Counterexamples have a median of {statistics.median(sizes):g} cells; nine in ten have at most {ninth}."
        )
    problems = [
        f"{mistake.entry.name} is told {key}, which is not among its true diagnoses."
        for mistake in caught
        if mistake.entry.is_built_in
        for key in sorted(diagnoses(mistake) - mistake.entry.diagnoses)
    ]
    if ours := [mistake for mistake in caught if mistake.entry.is_built_in]:
        unconfirmed = [mistake for mistake, shown in zip(ours, confirmed(ours), strict=True) if not shown]
        figures.insert(2, f"{len(problems)} diagnoses are false.")
        figures.append(f"{len(ours) - len(unconfirmed)} of {len(ours)} replays show their fault in plain Python.")
        problems += [f"The replay of {mistake.entry.name} does not show its fault." for mistake in unconfirmed]
    return Section(figures, problems)


def diagnoses(mistake: Graded) -> set[str]:
    """The keys of all that any of its checks says about the cause."""
    feedback = (check.feedback for check in mistake.result.checks if check.feedback)
    return {one.diagnosis.key for one in feedback if one.diagnosis}


def counterexample_sizes(caught: Sequence[Graded]) -> list[int]:
    """In cells, ascending."""
    cases = (mistake.feedback.case for mistake in caught if mistake.feedback and mistake.entry.exercise.method)
    return sorted(max(call.size for call in case) for case in cases if case)


def mutant_section(examiner: Examiner, exercises: Sequence[Exercise]) -> Section:
    from grader.verify.mutants import EQUIVALENTS, Mutant, equivalents, mutants

    def fate(mutant: Mutant) -> bool | CheckFault:
        try:
            return mutant.survives(examiner)
        except CheckFault as fault:
            return fault

    course, reasons = examiner.course, equivalents(examiner.course)
    made = list(mutants(course, exercises))
    fates = list(zip(made, examiner.each(fate, made, "mutants"), strict=True))
    caught = [mutant for mutant, fate in fates if fate is False]
    survivors = [mutant for mutant, fate in fates if fate is True]
    unexplained = [
        f"No check notices this change to {mutant}\nIf it is still right, say why in {EQUIVALENTS}:\n{mutant.listing}"
        for mutant in survivors
        if mutant.key not in reasons
    ]
    keys = {mutant.key for mutant in made}
    mutated = {key[:2] for key in keys}
    section = Section(
        [
            f"{len(caught)} of {len(made)} mutants are caught, {len(survivors) - len(unexplained)} are listed as "
            f"equivalent, and {len(unexplained)} survive."
        ],
        [f"Listed as equivalent, but caught: {mutant}" for mutant in caught if mutant.key in reasons]
        + [
            f"Listed as equivalent, but no such mutant: {key}"
            for key in reasons
            if key[:2] in mutated and key not in keys
        ],
        [f"A check broke on a change to {m}\n{fate}" for m, fate in fates if isinstance(fate, CheckFault)],
    )
    # Many survivors are harmless, so they fail only a course that keeps a list of those.
    keeps_list = course.folder is None or (course.folder / EQUIVALENTS).is_file()
    (section.problems if keeps_list else section.remarks).extend(unexplained)
    return section


def _share(part: Sequence[object], whole: Sequence[object]) -> str:
    return f"{len(part)} of {len(whole)}" + (f" ({len(part) / len(whole):.0%})" if whole else "")
