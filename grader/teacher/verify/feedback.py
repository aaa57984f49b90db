"""Measures what is said to the known mistakes: partial credit, diagnoses, counterexamples and replays."""

import statistics
from collections.abc import Sequence

from grader.core.message import Message
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.section import Section
from grader.teacher.verify.verdicts import Graded


def feedback_section(caught: Sequence[Graded], judges: Judges) -> Section:
    words, slips = judges.words, [mistake for mistake in caught if mistake.entry.label != "empty"]
    section = Section([words("verify.diagnosed", share=_share([diagnoses(mistake) for mistake in caught]))])
    if slips:
        section.figures.append(words("verify.keep_points", share=_share([slip.result.points for slip in slips])))
    if sizes := counterexample_sizes(caught):
        median, ninth = statistics.median(sizes), sizes[-1 - len(sizes) // 10]
        section.figures.append(words("verify.sizes", median=median, ninth=ninth))
    if ours := [mistake for mistake in caught if mistake.entry.is_built_in]:
        false = [(one.entry.name, key) for one in ours for key in sorted(diagnoses(one) - one.entry.diagnoses)]
        section.figures.append(words("verify.false_diagnoses", count=len(false)))
        section.problems += [words("verify.false_diagnosis", name=name, key=key) for name, key in false]
    replayable = [mistake for mistake in caught if mistake.entry.can_be_replayed]
    single = [one for one in replayable if one.failed_check and not one.failed_check.is_sample]
    if single and (confirm := judges.course.hook("confirm_replay")):
        shown = confirm(single)
        section.figures.append(words("verify.replays", share=_share(shown)))
        hidden = (mistake for mistake, is_shown in zip(single, shown, strict=True) if not is_shown)
        section.problems += [words("verify.bad_replay", name=mistake.entry.name) for mistake in hidden]
    return section


def diagnoses(mistake: Graded) -> set[str]:
    """The keys of all that any of its checks says about the cause."""
    feedback = (check.feedback for check in mistake.result.checks if check.feedback)
    return {one.diagnosis.key for one in feedback if one.diagnosis}


def counterexample_sizes(caught: Sequence[Graded]) -> list[int]:
    """Those of the course's object, ascending. A mistake that is right on all small cases has no small one."""
    wrong = (mistake for mistake in caught if mistake.entry.exercise.method and mistake.entry.label != "small")
    cases = (mistake.feedback.case for mistake in wrong if mistake.feedback)
    return sorted(max(call.size for call in case) for case in cases if case)


def _share(values: Sequence[object]) -> Message:
    count = sum(map(bool, values))
    return Message("verify.share", count=count, total=len(values), percent=100 * count // len(values))
