"""The steps of a verification, in order."""

from collections.abc import Iterator, Sequence
from functools import partial

from grader.course.exercise import Exercise
from grader.teacher.verify.catalogue import Entry, catalogue
from grader.teacher.verify.feedback import feedback_section
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.section import Section
from grader.teacher.verify.survivors import mutant_section
from grader.teacher.verify.verdicts import Graded, empty_entries, graded, right_entries


def sections(judges: Judges, exercises: Sequence[Exercise], with_mutants: bool) -> Iterator[Section]:
    listed, words = catalogue(judges.course, exercises), judges.words
    judges.prepare(exercises)

    def grade(entries: Sequence[Entry], kind: str) -> list[Graded]:
        return judges.each(partial(graded, judges), entries, words(f"verify.title.{kind}"))

    right = [*right_entries(judges, exercises), *(entry for entry in listed if entry.label == "right")]
    yield (passing := verdict_section(judges, grade(right, "right"), "right"))
    if passing.problems or passing.faults:
        return  # checks that fail a right solution would catch every mistake, and prove nothing
    yield verdict_section(judges, grade(list(empty_entries(judges, exercises)), "empty"), "empty")
    if mistakes := grade([entry for entry in listed if entry.label not in ("right", "slight")], "mistakes"):
        yield verdict_section(judges, mistakes, "mistakes")
    if slight := sum(entry.label == "slight" for entry in listed):
        yield Section([words("verify.slight", count=slight)])
    if caught := [mistake for mistake in mistakes if mistake.result.status == "failed"]:
        yield feedback_section(caught, judges)
    if with_mutants:
        yield mutant_section(judges, exercises)


def verdict_section(judges: Judges, results: Sequence[Graded], kind: str) -> Section:
    words, section, broken = judges.words, Section([]), dict[str, str]()
    for one in results:
        if one.objection:
            section.problems.append(words.say(one.objection))
            if one.entry.label == "right" and (feedback := one.feedback):
                section.problems[-1] += "\n" + ": ".join(filter(None, [feedback.call, words.say(feedback.finding)]))
        if one.fault:
            broke = words("verify.check_broke", exercise=one.result.name, name=one.entry.name)
            section.faults.append(f"{broke}\n{one.fault}")
        for check in one.result.checks:
            for fault in check.feedback.broken_diagnoses if check.feedback else ():
                broken.setdefault(fault, words("verify.diagnosis_broke", exercise=one.result.name, name=one.entry.name))
    count = len(results) - len(section.problems) - len(section.faults)
    steady = words("verify.steady", seeds=len(judges.seeds)) if len(judges.seeds) > 1 else ""
    section.figures.append(words(f"verify.claim.{kind}", count=count, total=len(results), steady=steady))
    section.problems += [f"{where}\n{fault}" for fault, where in broken.items()]
    return section
