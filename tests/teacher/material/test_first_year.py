import re
from pathlib import Path

from grader.course.loading import load_course
from grader.teacher.material.lessons.lesson import lesson_files
from grader.teacher.material.skeleton import starting_files


def test_the_first_year_makes_its_material_in_both_languages():
    course = load_course(Path(__file__).parents[3] / "examples" / "first-year")
    for lang, label, word in (("en", "Exercise", "Return"), ("de", "Aufgabe", "Gib")):
        lesson, start = lesson_files(course, course.exercises, lang), starting_files(course, course.exercises, lang)
        assert re.findall(rf"\*\*{label} `(\w+)`", lesson["lesson.md"].decode()) == [e.name for e in course.exercises]
        assert b"<mfrac>" in lesson["lesson.html"]
        assert set(re.findall(r'"""(Return|Gib)\b', "".join(start.values()))) == {word}
