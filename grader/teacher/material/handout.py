"""The folder that students get."""

from collections.abc import Sequence
from pathlib import Path

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import Course
from grader.student.updating import RECORD
from grader.teacher.material.lessons.lesson import lesson_files, notebook_name
from grader.teacher.material.selection import Selection
from grader.teacher.material.skeleton import starting_files
from grader.teacher.material.student_package import Files, student_project, template
from grader.teacher.material.writing import refuse_beside_solutions, write_folder


def write_handout(folder: Path, course: Course, only: Sequence[str], lang: str, given: Sequence[str] = ()) -> None:
    refuse_beside_solutions(folder, course)
    write_folder(folder, handout_files(course, only, lang, given), RECORD)


def handout_files(course: Course, only: Sequence[str], lang: str, given: Sequence[str] = ()) -> Files:
    selection = Selection.of(course, only, given)
    lesson = lesson_files(course, selection.chosen, lang, selection.given)
    texts = {
        **starting_files(course, selection.chosen, lang, selection.given),
        "README.md": _readme(selection, lesson, lang),
        ".gitignore": template("gitignore"),
        f".github/workflows/{Path(course.file).stem}.yml": template("github.yml"),
        ".gitlab-ci.yml": template("gitlab.yml"),
        ".grader/ci.sh": template("ci.sh"),
    }
    files = {name: text.encode() for name, text in texts.items()} | lesson
    files |= student_project(course, selection.only, lang)
    if clash := files.keys() & (data := course.data()).keys():
        raise UsageError(Message("handout.data_clash", name=min(clash)))
    return files | data


def students_files(course: Course, files: Files) -> frozenset[str]:
    """Those of a handout's files that students work in."""
    return frozenset({*course.student_files, notebook_name(course), "proofs.md"} & files.keys())


def _readme(selection: Selection, lesson: Files, lang: str) -> str:
    texts, file = selection.texts(lang), selection.course.student_file(selection.counted[0])
    names = [exercise.name for exercise in selection.counted]
    shown = names[len(names) // 2]  # the first ones have little to show
    return texts(
        "handout.readme",
        title=selection.title(lang),
        file=file,
        notebook=notebook_name(selection.course),
        first=names[0],
        about=Message("skeleton.model" if selection.is_model_solution else "handout.about", file=file),
        commands=Message("handout.commands", shown=shown)
        if texts.entry("handout.commands") and not texts.is_exam
        else "",
        hints="" if texts.is_exam else Message("handout.hints"),
        lesson=Message("handout.lesson" if "lesson.md" in lesson else "handout.no_lesson", file=file),
        hand_in=Message("handout.code_and_proofs" if "proofs.md" in lesson else "handout.code", file=file),
    )
