"""The built-in checks against solutions whose verdict is known. `grader verify` does the same with more seeds."""

import statistics
from functools import partial

import pytest

from grader.course.loading import load_course
from grader.teacher.verify.catalogue import catalogue
from grader.teacher.verify.feedback import counterexample_sizes, diagnoses, feedback_section
from grader.teacher.verify.judges import Judges
from grader.teacher.verify.mutants import mutants
from grader.teacher.verify.steps import verdict_section
from grader.teacher.verify.survivors import equivalents
from grader.teacher.verify.verdicts import graded


@pytest.fixture(scope="module")
def judges():
    return Judges(load_course(), jobs=2)


@pytest.mark.parametrize("half", [0, 1])
@pytest.mark.long(but=1)
def test_every_known_solution_gets_its_verdict(judges, half):
    entries = [entry for entry in catalogue(judges.course, judges.course.exercises) if entry.label != "slight"]
    entries = entries[half::2]
    assert {entry.exercise for entry in entries} == set(judges.course.exercises)

    def passes(entry):
        return not judges.of(entry.exercise).grading(entry.program).examined(entry.exercise).failures

    verdicts = zip(entries, judges.each(passes, entries), strict=True)
    assert [entry.name for entry, has_passed in verdicts if has_passed != (entry.label == "right")] == []


@pytest.mark.long
def test_a_sample_of_mistakes_gets_fair_points_and_true_feedback(judges):
    listed = catalogue(judges.course, judges.course.exercises)
    mistakes = judges.each(partial(graded, judges), [e for e in listed if e.label not in ("right", "slight")][::5])

    verdicts = verdict_section(judges, mistakes, "mistakes")
    assert verdicts.problems + verdicts.faults == []
    assert feedback_section(mistakes, judges).problems == []  # no false diagnosis, and every replay shows its fault
    assert sum(bool(diagnoses(one)) for one in mistakes) >= 0.7 * len(mistakes)
    sizes = counterexample_sizes(mistakes)
    assert statistics.median(sizes) <= 6
    assert sum(size <= 16 for size in sizes) >= 0.8 * len(sizes)


def test_a_diagnosis_that_raises_is_a_problem(judges, monkeypatch):
    exercise = judges.course["countEdges"]
    monkeypatch.setattr(exercise, "diagnoses", [lambda evidence: 1 / 0])
    entry = next(entry for entry in catalogue(judges.course, [exercise]) if entry.label == "empty")
    (problem,) = verdict_section(judges, [graded(judges, entry)], "mistakes").problems
    assert "A diagnosis of countEdges broke" in problem and "ZeroDivisionError" in problem


def test_a_sample_of_mutants_is_caught_unless_equivalent(judges):
    made, reasons = list(mutants(judges.course, judges.course.exercises)), equivalents(judges.course)
    assert reasons.keys() <= {mutant.key for mutant in made}
    assert len({mutant.key for mutant in made}) == len(made)
    sample = made[::50]
    survived = judges.each(lambda mutant: mutant.survives(judges), sample)
    assert [m.key for m, alive in zip(sample, survived, strict=True) if alive != (m.key in reasons)] == []
