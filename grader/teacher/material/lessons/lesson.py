"""All that a handout has besides the student's file and its tools: the lesson, the proofs file and the notebook."""

from collections.abc import Sequence
from pathlib import Path

from grader.course.exercise import Exercise
from grader.course.folder.proofs import proofs_for
from grader.course.loading import Course
from grader.intake.proofs import LESSON_MARK
from grader.teacher.material.lessons.blocks import Block
from grader.teacher.material.lessons.lesson_page import contents, lesson_page
from grader.teacher.material.lessons.lesson_text import lesson_blocks, proofs_file
from grader.teacher.material.lessons.starting_notebook import notebook
from grader.teacher.material.selection import Selection


def lesson_files(
    course: Course, exercises: Sequence[Exercise], lang: str, given: Sequence[Exercise] = ()
) -> dict[str, bytes]:
    """By their paths in the handout. A course without a lesson has only the notebook."""
    selection = Selection(course, tuple(exercises), tuple(given))
    texts, blocks = selection.texts(lang), lesson_blocks(selection.counted, lang, course)
    files = {notebook_name(course): notebook(course, exercises, lang, given)}
    if blocks:
        blocks = [Block(texts("skeleton.where", file=course.file)), *contents(blocks, texts), *blocks]
        files["lesson.md"] = "\n\n".join([LESSON_MARK, *(block.text for block in blocks)]) + "\n"
        files["lesson.html"] = lesson_page(blocks, selection.title(lang), texts)
    if proofs_for(selection.counted, lang, course):
        files["proofs.md"] = proofs_file(texts)
    pictures = {image.path: image.file.read_bytes() for block in blocks for image in block.images}
    return {name: text.encode() for name, text in files.items()} | pictures


def notebook_name(course: Course) -> str:
    return Path(course.file).with_suffix(".ipynb").name
