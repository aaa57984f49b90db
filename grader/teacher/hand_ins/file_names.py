"""What the name of a file that came on its own says about whose it is."""

import re
from collections.abc import Collection

from grader.course.loading import Course
from grader.teacher.lists.people import plain

# What people call a file when it does not occur to them that the teacher gets thirty.
_ANYONES = re.compile(
    r"hand(out)?|out|vorlage|template|starter|assignments?|main|code|programm?|script|untitled|unbenannt|final|fertig"
    r"|abgabe|submission|copy|kopie|of|von|new|neu|v|version|my|mein|meine|proofs?|beweise?|solution|loe?sung"
    r"|aufgaben?|exercises?|homework|hausaufgaben?|img|image|bild|photo|foto|scan|screenshot|document|dokument"
)
_NUMBER_OF_A_PERSON = re.compile(r"\d{4}")


def words(name: str) -> frozenset[str]:
    return frozenset(re.findall(r"[^\W_]+", plain(re.sub("['’]", "", name))))


def handed_out(course: Course) -> set[str]:
    return {plain(file.rpartition(".")[0]) for file in course.student_files}


def is_anyones(name: str, stems: Collection[str], is_code: bool) -> bool:
    """Such as `main (1)` or `IMG_2041`."""
    letters = re.findall(r"[^\W\d_]+", plain(name))
    known = {word for stem in stems for word in re.findall(r"[^\W\d_]+", stem)}
    is_numbered = is_code and _NUMBER_OF_A_PERSON.search(name)
    return bool(letters) and not is_numbered and all(word in known or _ANYONES.fullmatch(word) for word in letters)


def without_file_name(name: str, stems: Collection[str]) -> str:
    """With the file `main.py`, `main_Anna Meier` and `Anna Meier proofs` are Anna Meier's."""
    kept = [word for word in re.split(r"[\s_-]+", name) if plain(word) not in (*stems, "proofs", "beweise")]
    return " ".join(kept) or name
