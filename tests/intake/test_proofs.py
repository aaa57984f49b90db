import json
import textwrap
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.core.texts import LANGUAGES, Texts
from grader.course.folder.proofs import proofs
from grader.course.loading import load_course
from grader.intake.proofs import named_like_proofs, read_proofs
from grader.teacher.material.lessons.lesson import lesson_files

COURSE = load_course()
FILES = {lang: lesson_files(COURSE, COURSE.exercises, lang) for lang in LANGUAGES}
FIRST = "Gäbe es zwei Wege, gäbe es einen Zyklus.\n\n## 1. Existenz\n\n* a_1 * b_2"
SECOND = "Induction.\nProof 1 gives the unique path.\nproofUniquePath is used again."
ANSWERS = {"proofUniquePath": FIRST, "proofEdgeCount": SECOND}


def filled(lang, way="{answer}"):
    placeholder = Texts(lang)("proofs.placeholder")
    head, middle, tail = FILES[lang]["proofs.md"].decode().split(f"*{placeholder}*")
    first, second = (way.format(answer=answer, placeholder=placeholder) for answer in (FIRST, SECOND))
    return head + first + middle + second + tail


@pytest.mark.parametrize("lang", LANGUAGES)
def test_an_untouched_handout_holds_no_answer(lang):
    assert not any(read_proofs(name, data) for name, data in FILES[lang].items())
    text = FILES[lang]["proofs.md"].decode()
    wrapped = "\n".join(textwrap.fill(line, 40) for line in text.split("\n"))
    for variant in (wrapped, "Name: Zoë Müller, 4b\n" + text, unicodedata.normalize("NFD", text), ""):
        assert read_proofs("proofs.md", variant.encode()) == {}


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "way", ["{answer}", "*{placeholder}*\n{answer}", "*{placeholder}* {answer}", "{answer}\n\n*{placeholder}*"]
)
def test_the_placeholder_may_stay_or_go(lang, way):
    assert read_proofs("proofs.md", filled(lang, way).encode()) == ANSWERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_saved_by_a_windows_editor(encoding):
    assert read_proofs("Beweise (1).MD.txt", filled("de").replace("\n", "\r\n").encode(encoding)) == ANSWERS


@pytest.mark.parametrize(
    "heading",
    ["# {name}", "**{name}**", "{name}:", "Beweis {n}", "## PROOF {n}.", "{n}. {name}", "{name}\n=====", "{claim}"],
)
def test_other_headings(heading):
    parts = [
        f"{heading.format(name=proof.name, n=n, claim=proof.statement)}\n{ANSWERS[proof.name]}\n"
        for n, proof in enumerate(proofs(), 1)
    ]
    assert read_proofs("mine.txt", "".join(reversed(parts)).encode()) == ANSWERS


def test_a_conclusion_that_repeats_the_claim_stays():
    answer = f"By induction. So: {proofs()[1].statement}"
    assert read_proofs("proofs.md", f"## proofEdgeCount\n{answer}".encode()) == {"proofEdgeCount": answer}


@pytest.mark.parametrize("rest", ["", FILES["en"]["proofs.md"].decode()], ids=["alone", "above the form"])
def test_text_under_no_heading_reaches_the_teacher(rest):
    found = read_proofs("proofs.md", f"{FIRST}\n{rest}".encode())
    assert found == dict.fromkeys(ANSWERS, FIRST)
    assert read_proofs("README.md", FIRST.encode()) == {}


def test_in_the_notebook_a_proof_may_go_on_in_new_or_copied_cells():
    book = json.loads(FILES["en"]["laby.ipynb"])
    cells = book["cells"]
    first, second = (i for i, cell in enumerate(cells) if cell["id"].startswith("answer"))
    untouched = dict(cells[first])
    cells[first]["source"] = "".join(cells[first]["source"]).replace("*Write your proof here.*", FIRST)
    cells.insert(second + 1, {"cell_type": "markdown", "source": SECOND})
    cells.insert(second + 2, {"cell_type": "code", "source": "# q.e.d."})
    cells[first + 1 : first + 1] = [cells[first], untouched]
    found = read_proofs("laby.ipynb", json.dumps(book).encode())
    assert found == {"proofUniquePath": FIRST, "proofEdgeCount": f"{SECOND}\n\n# q.e.d."}


def test_in_the_notebook_a_proofs_cell_may_be_overwritten_whole():
    book = json.loads(FILES["de"]["laby.ipynb"])
    for cell, answer in zip((c for c in book["cells"] if c["id"].startswith("answer")), (FIRST, SECOND), strict=True):
        cell["source"] = answer
    assert read_proofs("laby.ipynb", json.dumps(book).encode()) == ANSWERS


def test_names():
    names = ["a/Beweise.docx", "proof1.JPG", "proofs/laby.py", "lesson.md"]
    assert [named_like_proofs(name) for name in names] == [True, True, False, False]


@given(st.sampled_from(["proofs.md", "a.ipynb", "proofs.pdf"]), st.binary(), st.integers(0, 500))
def test_no_file_raises(file, noise, at):
    data = FILES["de"]["proofs.md"]
    assert set(read_proofs(file, data[:at] + noise + data[at:])) <= set(ANSWERS)
