"""The lesson's Markdown, cut down to what a handout sets."""

from collections.abc import Sequence
from pathlib import Path

from grader.core.texts import Texts
from grader.course.exercise import Exercise
from grader.course.folder.proofs import proofs_for
from grader.course.loading import Course, load_course
from grader.teacher.material.lessons.blocks import Block, blocks_in


def lesson_blocks(exercises: Sequence[Exercise], lang: str, course: Course | None = None) -> list[Block]:
    """Each unit builds on those before it, so these stay as reading, without their tasks."""
    course = course or load_course()
    files = course.manifest.section("lesson")
    its_own = [exercise for exercise in exercises if exercise in course.parts[0].exercises]
    whole = len(files) - 1 if its_own else -1  # for a lesson whose files are not named after units
    last = max((n for n, unit in enumerate(files) for e in its_own if e.unit == unit), default=whole)
    if any(exercise.method for exercise in exercises):
        last = max(last, 0)  # a teacher's own method needs the unit that introduces the class
    wanted = {"", *(exercise.name for exercise in its_own), *(p.name for p in proofs_for(exercises, lang, course))}
    paths = [course.manifest.in_language(name, lang) for name in list(files.values())[: last + 1]]
    places: dict[Path, str] = {}
    return [block for path in paths for block in blocks_in(path, places) if block.task in wanted]


def proof_forms(texts: Texts) -> dict[str, str]:
    """For each proof: its heading, its claim, and the place to write."""
    if not (claims := texts.entry("proofs.claim")):
        return {}
    label, claim_label, placeholder = (texts(f"proofs.{key}") for key in ("label", "claim_label", "placeholder"))
    return {
        name: f"## {label} {number}: {name}\n\n**{claim_label}.** {claim}\n\n*{placeholder}*"
        for number, (name, claim) in enumerate(claims.items(), 1)
    }


def proofs_file(texts: Texts) -> str:
    return (
        "\n\n".join([f"# {texts('proofs.title')}", texts("proofs.introduction"), *proof_forms(texts).values()]) + "\n"
    )
