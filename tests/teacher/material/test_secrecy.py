"""Handouts and bundles are public."""

import ast
import html
import io
import re
import shutil
import zipfile
from functools import cache
from itertools import pairwise

import pytest
from submissions import COURSE, RIGHT

from grader.cli.main import main
from grader.core.install.teacher_folder import teacher_folder
from grader.course.folder.proofs import proofs

PRIVATE = {"reference", "solutions", "mistakes", "verify", "gradebook", "demo", "demo.py", "__pycache__", ".hypothesis"}


def squeezed(text):
    """Without what a notebook, a page or another layout would change."""
    return re.sub(r"\\n|[\W_]", "", html.unescape(re.sub(r"</?[a-z]+[^<>\n]*>", "", text)))


def bodies(source):
    """The name and lines of each function that is not given, without its statement."""
    given = {method.name for method in COURSE.given} | {"__init__", "__str__"}
    lines = source.split("\n")
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.FunctionDef) and node.name not in given:
            body = node.body[bool(ast.get_docstring(node)) :]
            yield node.name, [squeezed(line) for line in lines[body[0].lineno - 1 : node.end_lineno]] if body else []


@cache
def secrets():
    found = {a + b for _, body in bodies(RIGHT) for a, b in pairwise(body) if a and b and len(a + b) >= 40}
    found |= {"".join(body) for name, body in bodies(RIGHT) if name in {e.name for e in COURSE.exercises}}
    for path in teacher_folder("reference").rglob("*.py"):
        found |= {whole for _, body in bodies(path.read_text("utf-8")) if len(whole := "".join(body)) >= 60}
    for proof in (*proofs("en"), *proofs("de")):
        told = [*proof.model.split(". "), *(criterion.text for criterion in proof.rubric)]
        found |= {text for text in map(squeezed, told) if len(text) >= 60 and text not in squeezed(proof.statement)}
    return found | {"onedigitofit"}  # from the teacher's own solution


def unpacked(name, data):
    yield name, data
    if zipfile.is_zipfile(io.BytesIO(data)):
        archive = zipfile.ZipFile(io.BytesIO(data))
        for member in archive.namelist():
            yield from unpacked(f"{name}/{member}", archive.read(member))


def leaks(folder):
    paths = [path for path in folder.rglob("*") if path.is_file()]
    files = dict(pair for path in paths for pair in unpacked(path.relative_to(folder).as_posix(), path.read_bytes()))
    assert any(name.endswith("judge/judge.py") for name in files)
    text = squeezed(b"\n".join(set(files.values())).decode("utf-8", "ignore"))
    return [name for name in files if PRIVATE & set(name.split("/"))] + [s for s in secrets() if s in text]


def test_no_solution_is_in_a_handout_or_a_bundle(handout, own_course, tmp_path):
    shutil.copytree(handout, tmp_path / "de", ignore=shutil.ignore_patterns("__pycache__"))  # other tests run it
    assert main(["handout", str(tmp_path / "en"), "--only", "generate"]) == 0
    for platform in ("gradescope", "classroom50"):
        assert main(["bundle", platform, str(tmp_path / platform), "--course", str(own_course)]) == 0
    assert list(tmp_path.glob("de/.grader/grader/own_course/answers/*"))
    assert leaks(tmp_path) == []


@pytest.mark.parametrize("secret", [RIGHT, proofs("de")[0].model], ids=["solution", "proof"])
def test_the_search_finds_what_is_hidden_in_an_archive(tmp_path, secret):
    with zipfile.ZipFile(tmp_path / "a.whl", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("judge/judge.py", html.escape(secret))
    assert leaks(tmp_path)
