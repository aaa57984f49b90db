import io
import os
import zipfile
from contextlib import suppress

import pytest
from download_kit import SKELETON, as_folder, as_zip, code, graded, notebook, read, said, zipped
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.core.errors import UsageError
from grader.intake.folders import limits


def nested(depth):
    return {"laby.py": code("deep")} if depth == 0 else {"a.zip": nested(depth - 1)}


def link_in_zip():
    info = zipfile.ZipInfo("laby.py")
    info.external_attr = 0o120777 << 16
    return zipped({info: "../ben/laby.py"})


def with_password():
    data = bytearray(zipped({"laby.py": code("secret")}))
    data[data.index(b"PK\1\2") + 8] |= 1
    return bytes(data)


BAD = {
    "damaged": {"a.zip": zipped({"laby.py": code()})[:60]},
    "password": {"a.zip": with_password()},
    "unusual method": {"a.zip": zipped({"laby.py": code()}, zipfile.ZIP_BZIP2)},
    "Only zip": {"a.7z": "7z"},
    "inside 3 other": nested(4),
    "folders deep": {"d/" * 40 + "laby.py": code()},
    "leads out": {"../ben/laby.py": code("intruder")},
    "a link": {"a.zip": link_in_zip()},
    "more than 50 archives": {f"{n}.zip": {} for n in range(60)},
    "more than 100 files": {f"pictures/{n}.png": "" for n in range(101)},
    "larger than 1 MB.": {"laby.ipynb": " " * 1_000_001},
    "2 MB together": {f"{n}.zip": zipped({"x": "x" * 900_000}, zipfile.ZIP_STORED) for n in range(3)},
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_submission_costs_only_its_student(tmp_path, monkeypatch, cause):
    for name, value in {"STUDENT_ENTRIES": 100, "FILE_BYTES": limits.MB, "STUDENT_BYTES": 2 * limits.MB}.items():
        monkeypatch.setattr(limits, name, value)
    files = {f"anna/{path}": content for path, content in BAD[cause].items()} | {"ben/laby.py": code("ben")}
    download = read(as_zip(tmp_path, files))
    assert graded(download) == {"anna": ("anna", None), "ben": ("ben", "ben")}
    assert cause in said(download.submissions[0])


def test_archives_as_deep_as_the_limit_are_read(tmp_path):
    assert graded(read(as_zip(tmp_path, {"anna/a.zip": nested(2), "ben/": ""})))["anna"] == ("anna", "deep")


@pytest.mark.parametrize(("count", "size"), [(201, 1), (21, 500_000)])
def test_among_too_much_code_the_likeliest_is_read(tmp_path, count, size):
    files = {f"anna/{n}.py": "#" * size for n in range(count)} | {"anna/laby.py": code("a")}
    (anna,) = read(as_zip(tmp_path, files)).submissions
    assert (anna.program.file, anna.problems[0].key) == ("laby.py", "download.many_files")


def test_a_huge_file_is_not_unpacked(tmp_path):
    (anna,) = read(as_zip(tmp_path, {"anna/laby.py": "#" * 5_000_000})).submissions
    assert (anna.program.source, anna.program.notes[0].key) == ("", "load.too_large")


@pytest.mark.parametrize("path", ["../evil/laby.py", "/evil/laby.py", "C:\\evil\\laby.py"])
def test_paths_out_of_the_download_are_reported(tmp_path, path):
    download = read(as_zip(tmp_path, {path: code("evil"), "ben/laby.py": code("ben")}))
    assert list(graded(download)) == ["ben"]
    assert "leads out" in said(download)


@pytest.mark.skipif(os.name == "nt", reason="links and pipes need POSIX")
def test_links_and_pipes_are_not_followed(tmp_path):
    source = as_folder(tmp_path, {"anna/": "", "ben/laby.py": code("ben"), "dora/": ""})
    (source / "anna" / "laby.py").symlink_to(source / "ben" / "laby.py")
    (source / "carl").symlink_to(source / "ben")
    os.mkfifo(source / "dora" / "laby.py")
    assert [s.key for s in read(source).submissions if not s.program and "link" in said(s)] == ["anna", "carl", "dora"]


@pytest.mark.parametrize(
    ("limit", "message"),
    [("ARCHIVE_ENTRIES", "more than 2 files"), ("ARCHIVE_UNPACKED_BYTES", "Unpacked"), ("WRAPPERS", "archives deep")],
)
def test_a_download_past_a_limit_is_refused(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(limits, limit, 2)
    with pytest.raises(UsageError, match=message):
        read(as_zip(tmp_path, {f"{n}.py": code() for n in range(3)} if limit != "WRAPPERS" else nested(5)))


def test_unusable_sources(tmp_path):
    (tmp_path / "empty").mkdir()
    (tmp_path / "laby.py").touch()
    (tmp_path / "page.zip").write_text("<html>Please log in</html>")
    causes = {"empty": "no submissions", "laby.py": "grader check", "page.zip": "damaged", "gone": "There is no"}
    for name, message in causes.items():
        with pytest.raises(UsageError, match=message):
            read(tmp_path / name)


def test_two_entries_with_one_path_are_both_seen(tmp_path):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive, pytest.warns(UserWarning, match="Duplicate"):
        for tag in "ab":
            archive.writestr("anna/laby.py", code(tag))
    assert read(as_zip(tmp_path, buffer.getvalue())).submissions[0].rivals == ("laby [2].py",)


NAMES = st.sampled_from(
    [
        *("laby.py", "laby.ipynb", "a.zip", "proofs.md", "..", ".", "", "solutions", "old", "Version 2", "Abgaben"),
        *("A_1_assignsubmission_file", "a_1_2_laby.py", "A_B_c_123", "Team 1", "2_submissions", "Submitted files"),
    ]
) | st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=6)
CONTENTS = st.sampled_from([code("x"), SKELETON, notebook(code("y")), zipped(nested(1))]) | st.binary(max_size=20)
TREES = st.dictionaries(st.lists(NAMES, min_size=1, max_size=5).map("/".join).filter(bool), CONTENTS, max_size=6)


@settings(max_examples=150)
@given(TREES)
def test_any_tree_gives_unique_keys_or_a_message(tmp_path, files):
    with suppress(UsageError):
        submissions = read(as_zip(tmp_path, files)).submissions
        assert len({submission.key for submission in submissions}) == len(submissions)
        assert all(submission.program or submission.problems for submission in submissions)


@settings(max_examples=100)
@given(st.sampled_from(["{0}", "{0}_{1}_assignsubmission_file", "Abgaben/{0}_{0}_x_{1}", "{0}/2_submissions"]), TREES)
def test_whatever_one_student_hands_in_the_other_is_graded(tmp_path, folder, files):
    anna, ben = folder.format("Anna", 101), folder.format("Ben", 102)
    files = {f"{anna}/{path}": content for path, content in files.items()} | {f"{anna}/": ""}
    found = graded(read(as_zip(tmp_path, files | {f"{ben}/laby.py": code("ben")})))
    assert [(name[:3], tag == "ben") for name, tag in found.values()] == [("Ann", False), ("Ben", True)]


@settings(max_examples=150)
@given(st.data())
def test_a_damaged_zip_gives_a_class_or_a_message(tmp_path, data):
    damaged = bytearray(zipped({"anna/laby.py": code("anna"), "ben/a.zip": nested(0)}))
    for _ in range(3):
        damaged[data.draw(st.integers(0, len(damaged) - 1))] = data.draw(st.integers(0, 255))
    with suppress(UsageError):
        assert {tag for _, tag in graded(read(as_zip(tmp_path, bytes(damaged)))).values()} <= {"anna", "deep", None}
