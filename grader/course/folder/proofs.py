"""A course's proofs, which the teacher marks. Rubrics and model proofs are only in the teacher's install.

Without a `course`, each function speaks of the one that comes with the package.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from grader.core.formats.toml_file import toml_table
from grader.core.texts import Texts
from grader.course.exercise import Exercise
from grader.course.loading import Course, load_course

_built_in, _table = cache(load_course), cache(toml_table)


@dataclass(frozen=True)
class Criterion:
    points: int
    text: str


@dataclass(frozen=True)
class Proof:
    """All text is plain, with an empty line between paragraphs. Students may see `name` and `statement` only."""

    name: str
    statement: str
    rubric: tuple[Criterion, ...]
    model: str

    @property
    def max_points(self) -> int:
        return sum(criterion.points for criterion in self.rubric)


def claims(course: Course, lang: str = "en") -> dict[str, str]:
    """What is to be proved, by the proof's name."""
    return dict(Texts(lang, course.texts).entry("proofs.claim") or {})


def proofs(lang: str = "en", course: Course | None = None) -> tuple[Proof, ...]:
    guide = marking_guide(lang, course)
    return tuple(
        Proof(name, claim, tuple(Criterion(**row) for row in guide[name]["rubric"]), guide[name]["model"])
        for name, claim in claims(course or _built_in(), lang).items()
    )


def proofs_for(exercises: Iterable[Exercise], lang: str = "en", course: Course | None = None) -> tuple[Proof, ...]:
    """The proofs that are set together with these exercises: all of them, if their unit is among those."""
    course = course or _built_in()
    unit, own = course.manifest.section("proofs").get("unit"), course.parts[0].exercises
    return proofs(lang, course) if any(exercise.unit == unit and exercise in own for exercise in exercises) else ()


def marking_guide(lang: str, course: Course | None = None) -> dict[str, Any]:
    """A table for each proof, and `advice` on marking that holds for all. Empty for a course without proofs."""
    manifest = (course or _built_in()).manifest
    name = manifest.section("proofs").get("guide")
    return _table(manifest.in_language(name, lang)) if name else {}
