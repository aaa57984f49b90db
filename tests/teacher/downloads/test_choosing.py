import pytest
from download_kit import SKELETON, as_folder, as_zip, code, notebook, read, said, tag_of

from grader.course.loading import load_course
from grader.intake.folders.submission import read_submission
from grader.teacher.material.lessons.lesson import lesson_files
from grader.teacher.material.skeleton import skeleton

MINE, OTHER, HALF = code("mine"), code("other"), code("mine", solved=["bfs"])


def anna(tmp_path, files, **options):
    files = {f"Anna_1_assignsubmission_file/{path}": content for path, content in files.items()}
    (submission,) = read(as_zip(tmp_path, files), **options).submissions
    return submission


@pytest.mark.parametrize(
    "name",
    [
        "laby (1).py",
        "Laby.PY",
        "laby.py.txt",
        "laby.py.py",
        "mein_laby.py",
        "laby - Kopie.py",
        "lösung.py",
        "a [1]/laby.py",
        "laby.txt",
    ],
)
def test_a_renamed_file_beats_the_skeleton(tmp_path, name):
    submission = anna(tmp_path, {"laby.py": SKELETON, "laby.ipynb": notebook(SKELETON), name: MINE})
    assert (submission.program.file, submission.problems) == (name, ())


@pytest.mark.parametrize(
    ("chosen", "others"),
    [
        ("laby_v10.py", {"laby_v9.py": OTHER, "laby_v2.py": OTHER}),
        ("laby_final.py", {"laby_v9.py": OTHER}),
        ("Version 10/laby.py", {"Version 9/laby.py": OTHER}),
        ("laby.py", {"laby_old.py": OTHER, "Entwurf/laby.py": OTHER, "test_laby.py": OTHER}),
        ("laby.py", {"laby.ipynb": notebook(MINE), "laby (1).py": HALF}),
        ("laby.py", {"Musterloesung.py": OTHER, "reference/laby.py": OTHER, "solutions/laby.py": OTHER}),
        ("laby.py", {"main.py": "from laby import Laby", "zeichnen.py": "import turtle"}),
        ("mein.py", {"laby.py": "from mein import Laby"}),
    ],
)
def test_clear_cases_do_not_trouble_the_teacher(tmp_path, chosen, others):
    submission = anna(tmp_path, {chosen: MINE, **others})
    assert (submission.program.file, submission.problems) == (chosen, ())


@pytest.mark.parametrize(
    "files",
    [
        {".ipynb_checkpoints/laby-checkpoint.ipynb": notebook(OTHER)},
        {"__MACOSX/laby.py": OTHER, "._laby.py": OTHER},
        {"myenv/pyvenv.cfg": "", "myenv/lib/laby.py": OTHER},
        {".grader/grader/laby.py": OTHER},
        {"build/lib/grader/" + path: OTHER for path in ("cli.py", "sandbox/laby.py", "judge/laby.py")},
    ],
)
def test_what_is_not_the_students_work_is_never_seen(tmp_path, files):
    submission = anna(tmp_path, {"laby.py": SKELETON, **files})
    assert (submission.program.file, submission.problems, submission.other_files) == ("laby.py", (), ())


def test_a_solved_notebook_beats_the_skeleton(tmp_path):
    assert anna(tmp_path, {"laby.py": SKELETON, "laby.ipynb": notebook(HALF)}).program.file == "laby.ipynb"


@pytest.mark.parametrize("source", ["", "print('hello')", "def broken(:"])
def test_a_file_without_the_class_is_still_graded(tmp_path, source):
    assert anna(tmp_path, {"laby.py": source, "notes.py": "x = 1"}).program.source == source


@pytest.mark.parametrize(
    ("files", "chosen", "rival"),
    [
        ({"laby.py": MINE, "laby.ipynb": notebook(OTHER)}, "laby.py", "laby.ipynb"),
        ({"laby.py": OTHER, "laby (1).py": MINE}, "laby (1).py", "laby.py"),
        ({"laby_v2.py": HALF, "laby_v1.py": OTHER}, "laby_v2.py", "laby_v1.py"),
        ({"laby.py": HALF, "laby_draft.py": OTHER}, "laby.py", "laby_draft.py"),
        ({"laby.py": HALF, "Musterlösung.py": OTHER}, "laby.py", "Musterlösung.py"),
    ],
)
def test_the_teacher_settles_an_ambiguity(tmp_path, files, chosen, rival):
    undecided = anna(tmp_path, files)
    assert (undecided.program.file, undecided.rivals) == (chosen, (rival,))
    assert f'"moodle-1" = "{rival}"' in said(undecided)
    for path in (rival, rival.upper()):
        settled = anna(tmp_path, files, choices={undecided.origin: path})
        assert (tag_of(settled), settled.rivals, settled.problems) == ("other", (), ())


def test_a_choice_that_fits_nothing_is_reported(tmp_path):
    assert "gone.py" in said(anna(tmp_path, {"laby.py": MINE}, choices={"moodle-1/Anna": "gone.py"}))


def test_a_damaged_notebook_beside_the_skeleton_is_reported(tmp_path):
    assert "laby.ipynb was not read" in said(anna(tmp_path, {"laby.py": SKELETON, "laby.ipynb": notebook(MINE)[:99]}))


@pytest.mark.parametrize(
    ("files", "modules"),
    [
        ({"anna/laby.py": "import tools", "anna/tools.py": "mine", "ben/tools.py": "his"}, {"tools": "mine"}),
        ({"anna.py": "import ben, tools", "ben.py": "his", "tools.py": "whose?"}, {}),
        (
            {"anna_1_5_laby.py": "import tools", "anna_1_6_tools-1.py": "mine", "b_2_7_tools.py": "his"},
            {"tools": "mine"},
        ),
        ({"Anna_1_assignsubmission_file_laby.py": "import tools", "B_2_assignsubmission_file_tools.py": "his"}, {}),
    ],
)
def test_a_program_gets_only_its_own_students_modules(tmp_path, files, modules):
    assert read(as_zip(tmp_path, files)).submissions[0].program.modules == modules


def test_proofs_come_from_the_file_and_the_notebook(tmp_path):
    files = {
        "laby.ipynb": notebook(MINE, "## proofEdgeCount\nBy induction.\n## proofUniquePath\nTwo paths."),
        "proofs.md": "## proofUniquePath\nA cycle.",
        "Beweise.pdf": "%PDF",
    }
    submission = anna(tmp_path, files)
    assert submission.proofs == {
        "proofEdgeCount": "By induction.",
        "proofUniquePath": "[laby.ipynb]\nTwo paths.\n\n[proofs.md]\nA cycle.",
    }
    assert [attachment.path for attachment in submission.attachments] == ["Beweise.pdf"]


def test_proofs_beside_a_file_in_a_flat_folder(tmp_path):
    files = {"anna.py": MINE, "anna_proofs.md": "## proofEdgeCount\nBy induction.", "ben.py": OTHER}
    assert [s.proofs for s in read(as_folder(tmp_path, files)).submissions] == [{"proofEdgeCount": "By induction."}, {}]


def test_one_students_folder(tmp_path):
    folder = as_folder(tmp_path, {"laby.py": SKELETON, "work/mein_laby.py": MINE})
    assert read_submission(folder, load_course()).program.file == "work/mein_laby.py"


@pytest.mark.parametrize("lang", ["en", "de"])
def test_the_real_handout_counts_as_untouched(tmp_path, lang):
    course = load_course()
    handout = lesson_files(course, course.exercises, lang) | {"laby.py": skeleton(course, course.exercises, lang)}
    begun = notebook("class Laby:\n    def bfs(self, start, goal):\n        return [start]")
    submission = read_submission(as_folder(tmp_path, handout | {"x.ipynb": begun}), course)
    assert (submission.program.file, submission.problems, submission.proofs) == ("x.ipynb", (), {})
    assert submission.attachments == ()


@pytest.mark.parametrize("use", ["from laby import *", "import laby\nLaby = laby.Laby", "%run laby.py"])
def test_a_notebook_that_builds_on_the_students_file_is_the_one(tmp_path, use):
    more = notebook(f"{use}\n\ndef bfs(self, c):\n    return 'later'\n\nLaby.bfs = bfs")
    for name, content, chosen in (("work.ipynb", more, "work.ipynb"), ("run.ipynb", notebook(use), "laby.py")):
        files = {"anna/laby.py": code("a", solved=["neighbours"]), f"anna/{name}": content, "ben/laby.py": OTHER}
        anna, _ = read(as_zip(tmp_path, files)).submissions
        assert (anna.program.file, anna.rivals) == (chosen, ())


def test_proofs_come_from_the_workbenchs_comments(tmp_path):
    files = {"anna/laby (1).py": f"{MINE}\n#: proofEdgeCount\n#| By\n#|\n#|  induction.\n", "ben/laby.py": OTHER}
    assert read(as_zip(tmp_path, files)).submissions[0].proofs == {"proofEdgeCount": "By\n\n induction."}


def test_a_word_file_gives_its_text_and_its_photos(tmp_path):
    text = "<w:p><w:t>1 &lt; 2</w:t></w:p><w:p><w:t>So.</w:t></w:p>"
    word = {"word/document.xml": text, "word/media/image1.png": b"\x89PNG", "word/media/x.svg": "<svg/>"}
    files = {
        "anna/laby.py": MINE,
        "anna/Dok1.docx": word,
        "anna/scan": b"%PDF-1.4",
        "anna/x.svg": "<svg/>",
        "ben/a.py": "",
    }
    found = read(as_zip(tmp_path, files), copies=tmp_path / "copies").submissions[0].attachments
    assert [(one.stored[25:], one.text) for one in found] == [("docx", "1 < 2\nSo."), ("png", ""), ("pdf", "")]
    assert len(list((tmp_path / "copies").iterdir())) == 3


def test_prose_without_a_heading_may_be_the_proof(tmp_path):
    files = {
        "anna/laby.py": MINE,
        "anna/a3.txt": "Two paths. " * 10,
        "anna/README.md": "Hi there. " * 20,
        "ben/a.txt": "Hi",
    }
    anna, ben = read(as_zip(tmp_path, files)).submissions
    assert ([one.path for one in anna.attachments], ben.attachments) == (["a3.txt"], ())
