"""Writes the generated files of assignments/ and reference/: `python -m grader.reference.teaching.lesson_update`."""

from pathlib import Path

from grader.core.install.teacher_folder import teacher_folder
from grader.core.texts import LANGUAGES, Texts
from grader.course.folder.proofs import marking_guide, proofs
from grader.course.loading import load_course
from grader.host.files import write_atomically
from grader.teacher.material.lessons.lesson_text import proofs_file
from grader.teacher.material.skeleton import skeleton

from .lesson_pictures import pictures


def generated_texts() -> dict[Path, str]:
    course, assignments = load_course(), teacher_folder("assignments")
    files = {assignments / "pictures" / name: drawing for name, drawing in pictures().items()}
    for lang in LANGUAGES:
        files[assignments / ("" if lang == "en" else lang) / "laby.py"] = skeleton(course, course.exercises, lang)
        files[assignments / lang / "proofs.md"] = proofs_file(Texts(lang))
        files[teacher_folder("reference") / "proofs" / f"{lang}.md"] = _marking_page(lang)
    return files


def _marking_page(lang: str) -> str:
    guide = marking_guide(lang)
    blocks = [f"# {guide['title']}", guide["advice"]]
    for proof in proofs(lang):
        head = f"| {guide['points_label']} | {guide['rubric_label']} |\n|---|---|"
        table = "\n".join([head, *(f"| {criterion.points} | {criterion.text} |" for criterion in proof.rubric)])
        blocks += [f"## {proof.name}", f"**{proof.statement}**", table, f"### {guide['model_label']}", proof.model]
    return "\n\n".join(blocks) + "\n"


if __name__ == "__main__":
    for path, text in generated_texts().items():
        write_atomically(path, text)
