import ast
import json
import re
import shutil
import sys
import tomllib
from importlib import metadata

import pytest
from submissions import COURSE, graded, not_passed

from grader.cli.main import main
from grader.core.errors import UsageError
from grader.core.install.package import PACKAGE
from grader.core.source import Index
from grader.course.folder.edition import edition
from grader.teacher.material.skeleton import skeleton
from grader.teacher.material.student_package import platform_project, student_project
from grader.teacher.material.writing import write_folder


def contents(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_a_student_sees_only_what_is_theirs(handout):
    visible = {path.name for path in handout.iterdir() if not path.name.startswith(".")}
    lesson = {"lesson.md", "lesson.html", "pictures"}
    assert visible == {"README.md", "laby.py", "laby.ipynb", "proofs.md", "pyproject.toml", *lesson}
    assert (handout / ".github/workflows/laby.yml").is_file() and (handout / ".gitlab-ci.yml").is_file()
    readme = (handout / "README.md").read_text("utf-8")
    assert "Einmal einrichten" in readme and not re.search(r"\{\w+\}", readme)


def test_an_untouched_handout_can_be_written_again_with_other_choices(handout, tmp_path):
    folder = shutil.copytree(handout, tmp_path / "again")
    (folder / "notes.txt").write_text("mine")
    assert main(["handout", str(folder), "--only", "search"]) == 0
    assert edition(folder)[:2] == ("en", ("search",))
    assert "def bfs" in (source := (folder / "laby.py").read_text("utf-8")) and "generateKruskal" not in source
    assert not (folder / "proofs.md").exists() and "proofs.md" not in (folder / "README.md").read_text("utf-8")
    assert not (folder / ".grader/grader/own_course").exists()
    assert (folder / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize("name", ["laby.py", "laby.ipynb", "proofs.md"])
def test_work_is_never_overwritten(handout, tmp_path, capsys, name):
    folder = shutil.copytree(handout, tmp_path / "worked")
    (folder / name).write_text("my work")
    before = contents(folder)
    assert main(["handout", str(folder)]) == 2
    assert name in capsys.readouterr().err
    assert contents(folder) == before


def test_a_foreign_file_is_work_too_and_a_record_cannot_reach_outside(tmp_path):
    folder, outside = tmp_path / "in", tmp_path / "outside"
    write_folder(folder, {"a": b"same"}, "record")
    outside.write_bytes(b"same")
    (folder / "record").write_text(json.dumps({"../outside": json.loads((folder / "record").read_text())["a"]}))
    with pytest.raises(UsageError, match="overwrite"):
        write_folder(folder, {"a": b"other"}, "record")
    write_folder(folder, {"b": b""}, "record")
    assert outside.exists() and (folder / "a").read_bytes() == b"same"


@pytest.mark.parametrize("command", [["handout"], ["bundle", "classroom50"]])
def test_nothing_is_written_around_the_teachers_solutions(own_course, capsys, command):
    assert main([*command, str(own_course), "--course", str(own_course)]) == 2
    assert "solutions" in capsys.readouterr().err


@pytest.mark.parametrize("project", [student_project, lambda *args: platform_project(*args, is_private=False)])
def test_the_engine_has_what_it_imports_and_asks_for_nothing_by_our_name(project):
    files = {name.removeprefix(".grader/"): data for name, data in project(COURSE, (), "en").items()}
    needs = tomllib.loads(files["pyproject.toml"].decode())["project"]["dependencies"]
    assert f"hypothesis=={metadata.version('hypothesis')}" in needs
    assert not [need for need in needs if re.match("grader|laby", need)]
    known = {re.split(r"[^\w-]", need)[0].replace("-", "_") for need in needs} | sys.stdlib_module_names
    known |= {"markupsafe"} if "jinja2" in known else set()
    known |= {"IPython"}  # the notebook's own kernel
    known |= {"openpyxl", "python_calamine"}  # imported only when a teacher's workbook is read
    known |= {name.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for name in files}
    missing = {
        (name, module)
        for name, data in files.items()
        if name.endswith(".py") and "/guest/" not in name
        for module in imports(data)
        if (module if module.startswith("grader") else module.split(".")[0]) not in known
    }
    assert not missing


def imports(source):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module
            folder = PACKAGE.parent / node.module.replace(".", "/")
            yield from (f"{node.module}.{name.name}" for name in node.names if (folder / f"{name.name}.py").exists())


def test_given_exercises_are_solved_in_the_language_and_do_not_count(tmp_path):
    assert main(["handout", str(tmp_path), "--only", "graphs,bfs", "--given", "graphs", "--lang", "de"]) == 0
    source = (tmp_path / "laby.py").read_text("utf-8")
    index = Index(source)
    stubs = [definition.name for definition in index.definitions if index.is_stub(definition)]
    assert stubs == ["search", "dfs", "bfs"] and COURSE.select(edition(tmp_path).only) == (COURSE["bfs"],)
    assert "_countComponents" in source and "_pathTo" not in source + (tmp_path / "laby.ipynb").read_text("utf-8")
    assert "Without a cycle" not in source and not (tmp_path / "proofs.md").exists()
    assert not not_passed(graded(source, "graphs"))


def test_with_all_given_it_is_the_model_solution():
    source = skeleton(COURSE, COURSE.exercises, "de", COURSE.exercises)
    assert "Musterlösung" in source and "NotImplementedError" not in source
    assert not not_passed(graded(source, "aStar,exercise:search,generateKruskal"))


def test_a_given_exercise_that_needs_an_unreleased_one_is_named(tmp_path, capsys):
    assert main(["handout", str(tmp_path), "--only", "dijkstra", "--given", "bfs"]) == 0
    assert "bfs calls search, which is not given" in capsys.readouterr().out
    assert "predecessor[" not in (tmp_path / "laby.py").read_text("utf-8")
