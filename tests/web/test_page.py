"""The page with its Python running."""

import json
import subprocess
import sys

import pytest
from submissions import COURSE, RIGHT, having, starting
from workbench_kit import accident, most_rounds, on_the_command_line, passes_on_the_command_line, slowed

from grader.intake.proofs import split_proofs
from grader.teacher.material.skeleton import skeleton
from grader.teacher.verify.catalogue import catalogue

BACKWARDS = having(
    """
    def bfs(self, start, goal):
        todo, before = [start], {start: None}
        while todo:
            cell = todo.pop(0)
            for other in self.neighbours(cell):
                if other not in before:
                    before[other] = cell
                    todo.append(other)
        if goal not in before:
            return None
        path = [goal]
        while before[path[-1]] is not None:
            path.append(before[path[-1]])
        return path
    """
)


def test_a_right_file_gets_every_point(student):
    most = sum(exercise.max_points for exercise in COURSE.exercises)
    assert student.open(f"# Grüezi\n{RIGHT}".replace("\n", "\r\n").encode("cp1252")) == f"{most} of {most} points"
    assert student.code() == f"# Grüezi\n{RIGHT}"


@pytest.mark.long
def test_a_sample_of_the_catalogue_is_judged_as_on_the_command_line(student):
    for entry in catalogue(COURSE, COURSE.exercises)[5::200]:
        name, source = entry.exercise.name, entry.program.source
        assert student.check(name, source) == on_the_command_line(source.encode(), f"exercise:{name}")[name], entry.name


@pytest.mark.parametrize(
    ("name", "exercise", "said"),
    [
        ("endless built-in", "aStar", "did not finish"),
        ("hard exit", "markPath", "operating system"),
        ("deep recursion through a built-in", "dfs", "works"),
    ],
)
@pytest.mark.long(but=1)
def test_an_accident_ends_as_on_the_command_line(student, name, exercise, said):
    assert student.check(exercise, accident(name)) == on_the_command_line(accident(name).encode(), exercise)[exercise]
    assert said in student.page.inner_text("#feedback")


def test_what_is_too_slow_for_the_teacher_is_too_slow_in_the_page(student):
    kind = "search in a list"  # the page counts this most mildly
    most = most_rounds(lambda rounds: passes_on_the_command_line(slowed(kind, rounds)), 16, 2**14)
    rare = "import asyncio, xml.dom.minidom"  # the page loads these only now, and must not count that
    assert student.check("countEdges", starting("countEdges", rare, slowed(kind, most * 2 // 3)))[0] == "passed"
    assert student.check("countEdges", slowed(kind, most + most // 30 + 1))[0] == "failed"


def test_an_edit_is_followed_into_the_exercises_that_use_it(student):
    uses = having("def isTree(self):\n    return self.isConnected() and not self.hasCycle()")
    student.check("isTree", uses)
    student.check("neighbours", starting("hasCycle", "return False", uses))
    assert student.verdicts()["hasCycle"][0] == "failed"
    assert student.verdicts()["isTree"] == on_the_command_line(student.code().encode(), "isTree")["isTree"]


def test_a_failure_is_drawn_hinted_at_and_stepped_through(student):
    page = student.page
    assert student.check("bfs", BACKWARDS)[0] == "failed"
    assert page.locator("#verdict svg").first.is_visible()
    assert student.marked("fault") == "return path"
    assert not page.locator("#verdict .hint .hint summary").first.is_visible()
    page.locator("#verdict > .hint:not(.slip) > summary").press("Enter")
    assert page.locator("#verdict .hint .hint summary").first.is_visible()
    page.click("button.replay")
    assert student.output() == ("[(0, 0), (1, 0)]\n", "")
    assert student.command("maze.neighbours((0, 0))")[0] == "[(1, 0)]\n"
    page.click("#tab-steps")
    page.wait_for_selector("code-stepper:focus")
    page.keyboard.press("ArrowRight")
    assert student.marked("step") == "while todo:"
    assert "todo" in page.inner_text("code-stepper dl")
    variables = page.locator("code-stepper dl").bounding_box()
    assert variables["y"] + variables["height"] < page.viewport_size["height"]
    page.keyboard.press("ArrowLeft")
    assert student.marked("step").startswith("todo, before =")


def test_results_for_other_code_look_old_and_versions_have_their_points(student):
    page = student.page
    student.check("bfs", BACKWARDS)
    total = student.total()
    assert not page.locator(".old:visible").count() and not page.is_visible("#outdated")
    page.keyboard.type("[::-1]")
    assert page.is_visible("#outdated") and page.is_visible("#score.old") and page.is_visible("#chip-bfs.old")
    assert student.check("bfs")[0] == "passed"
    assert not page.locator(".old:visible").count()
    page.click("#versions")
    page.wait_for_selector("#versions-dialog[open]")
    now, before = page.locator("#version-list li").all_inner_texts()[:2]
    page.keyboard.press("Escape")
    assert student.total() in now and "Changed: bfs\n" in f"{now}\n" and total in before


def test_what_is_saved_is_graded_with_its_proofs_and_opens_again(student, tmp_path):
    page, proof = student.page, "Induction over n.\n\n#| def bfs(): <b> ä"
    student.paste(BACKWARDS)
    page.click("#tab-proofs")
    page.fill("#proof-proofEdgeCount", proof)
    saved = student.code()
    assert split_proofs(saved)[1] == {"proofEdgeCount": proof}

    (tmp_path / "class" / "ada").mkdir(parents=True)
    (tmp_path / "class" / "ada" / "laby.py").write_text(saved, "utf-8")
    command = [sys.executable, "-m", "grader", "grade", "class", "--out", "out", "--only", "countEdges", "--jobs", "1"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    [graded] = json.loads((tmp_path / "out" / "results.json").read_text("utf-8"))["submissions"]
    assert graded["exercises"][0]["status"] == "passed"
    assert any("Induction over n." in file.read_text("utf-8") for file in (tmp_path / "out").rglob("*.html"))

    page.fill("#proof-proofEdgeCount", "")
    student.open(saved)
    assert student.code() == saved


def test_last_weeks_methods_come_along_and_opening_can_be_taken_back(student):
    start = skeleton(COURSE, COURSE.exercises, "en")
    mine = having("def isTree(self):\n    return 'this week'", start)
    last_week = "class Laby:\n    def countEdges(self):\n        return sum(map(sum, sum(self.canGo, [])))\n"
    student.paste(mine)
    before = student.code()
    student.open(b"\x89PNG\r\n\x1a\n\0\0", "laby.png")
    assert "was not opened" in student.page.inner_text("#toast") and student.code() == before
    student.open(last_week)
    assert student.verdicts()["countEdges"][0] == "passed"
    student.page.click("#toast-action")
    assert student.verdicts()["countEdges"][0] == "not-started"
    assert student.code() == before
    student.page.click("#versions")
    student.page.locator("#version-list button").first.click()
    assert "'this week'" in student.code() and "sum(self.canGo" in student.code()


def test_the_editors_code_runs_on_an_own_maze(student):
    student.paste(starting("bfs", "return 'my answer'"))
    student.page.click("#tab-playground")
    student.page.locator("#playground").get_by_role("button", name="Run").click()
    student.page.wait_for_selector("#playground :text('my answer')")
    assert student.command("maze.width, maze.height")[0] == "(7, 5)\n"
