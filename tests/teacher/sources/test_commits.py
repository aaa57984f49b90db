import json
from datetime import datetime

import pytest
from git_kit import commit, git, write
from submissions import COURSE, RIGHT, having

from grader.cli.main import main
from grader.core.digest import digest
from grader.core.errors import UsageError
from grader.teacher.platforms import read_class
from grader.teacher.sources import converted
from grader.teacher.sources.commits import deadline

DUE, EARLY, LAST_SECOND, LATE = "2027-01-10 23:59", "2027-01-09T10:00:00", "2027-01-10T23:59:59", "2027-01-11T00:00:00"
WRONG = having("def countEdges(self):\n    return -1")
CHECKS = {
    ".grader/grader/check.py": "strict",
    ".grader/written.json": json.dumps({".grader/grader/check.py": digest(b"strict")}),
}


@pytest.fixture
def student(tmp_path):
    def begun(name, at=EARLY):
        commit(folder := tmp_path / "class" / name, {"laby.py": WRONG, **CHECKS}, at)
        return folder

    return begun


def read(tmp_path, due=DUE, source="class"):
    download = read_class(converted(tmp_path / source, COURSE, due, tmp_path / "scratch"), COURSE)
    return {work.student: work for work in download.submissions}


def said(work):
    return [problem.key.removeprefix("git.") for problem in work.problems]


@pytest.mark.parametrize("text", [DUE, "2027-01-10", "10.1.2027, 23:59", "2027-01-10T23:59:59", " 2027-01-10  23:59"])
def test_a_deadline_holds_to_its_last_second(text):
    assert deadline(text) == datetime.fromisoformat(LAST_SECOND).astimezone()


def test_a_deadline_that_is_none_or_has_no_repositories_is_refused(student, tmp_path):
    student("ada")
    for source, due, cause in (("class", "01/10/27", "no date"), ("class/ada", DUE, "no git repositories")):
        with pytest.raises(UsageError, match=cause):
            read(tmp_path, due, source)


def test_the_last_commit_in_time_counts_and_later_work_is_graded_beside_it(student, tmp_path):
    ada, bo = student("ada"), student("bo")
    named = commit(ada, {"laby.py": RIGHT}, LAST_SECOND)
    commit(ada, {"README.md": "no work"}, LATE)
    write(ada, {"laby.py": "never committed"})
    late = commit(bo, {"laby.py": RIGHT}, LATE)
    student("cy", LATE)
    works = read(tmp_path)
    assert (works["ada"].program.source, works["ada"].commit, said(works["ada"])) == (RIGHT, named, [])
    (later,) = works["bo"].later
    assert works["bo"].program.source == WRONG and (later.program.source, later.commit, later.late) == (
        RIGHT,
        late,
        True,
    )
    assert not works["cy"].program and said(works["cy"])[0] == "all_late"
    assert read(tmp_path, due="")["ada"].program.source == "never committed"

    out = tmp_path / "out"
    options = ["--out", str(out), "--only", "countEdges", "--jobs", "1"]
    assert main(["grade", str(tmp_path / "class"), "--due", DUE, *options]) == 0
    points = {
        one["student"]: one.get("points") for one in json.loads((out / "results.json").read_bytes())["submissions"]
    }
    assert points["ada"] == COURSE["countEdges"].max_points > points["bo"]
    assert late in (out / "index.html").read_text("utf-8")


def test_a_teachers_commit_hides_no_work_and_branches_checks_and_clocks_are_pointed_out(student, tmp_path):
    ada, bo, cy, di = map(student, ("ada", "bo", "cy", "di"))
    git(ada, "switch", "-qc", "remote")
    git(ada, "commit", "--allow-empty", "-m", "Week 2\n\nLaby-Handout: published", at=LAST_SECOND)
    git(ada, "switch", "-q", "main")
    commit(ada, {"laby.py": RIGHT}, "2027-01-10T12:00:00")
    git(ada, "merge", "--no-edit", "remote", at=LATE)
    git(bo, "switch", "-qc", "idea")
    commit(bo, {"laby.py": RIGHT}, EARLY)
    git(bo, "switch", "-q", "main")
    commit(cy, {".grader/grader/check.py": "lenient"}, EARLY)
    commit(di, {"laby.py": RIGHT}, "2027-01-12T08:00:00")
    commit(di, {"notes.md": ""}, LAST_SECOND)
    works = read(tmp_path)
    assert list(map(said, works.values())) == [[], ["branches"], ["edited"], ["backdated"]]
    assert works["ada"].program.source == RIGHT


def test_nothing_in_a_repository_runs_and_a_broken_one_costs_only_its_student(student, tmp_path):
    ada, bo, trace = student("ada"), student("bo"), tmp_path / "ran"
    run = f"touch {trace.as_posix()}"
    commit(ada, {".gitattributes": "* filter=x"}, EARLY)
    for name in ("core.fsmonitor", "core.sshCommand", "filter.x.smudge", "filter.x.clean"):
        git(ada, "config", name, run)
    for path in (bo / ".git/objects").glob("??/*"):
        path.chmod(0o600)
        path.write_bytes(b"damaged")
    write(tmp_path / "class", {"cy/.git": "gitdir: ../ada/.git", "mailed/laby.py": RIGHT})
    works = read(tmp_path)
    assert not trace.exists() and works["ada"].program.source == WRONG and not works["cy"].program
    assert [said(works[name])[0] for name in ("bo", "cy", "mailed")] == ["damaged", "linked", "undated"]


def test_a_list_of_forks_names_students_by_their_owner(student, tmp_path):
    for name in ("ada", "bo"):
        git(tmp_path, "clone", "-q", "--bare", student(name), f"server/{name}/laby.git")
    write(tmp_path, {"class.txt": "\ufeffserver/ada/laby.git\r\n\r\nserver/bo/laby.git\r\n"})
    assert {name: work.program.source for name, work in read(tmp_path, "", "class.txt").items()} == {
        "ada": WRONG,
        "bo": WRONG,
    }
