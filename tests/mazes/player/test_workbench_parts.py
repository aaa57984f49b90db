"""The maze editor and the lesson's widgets, in a page that stands in for the workbench."""

import json

import pytest
from grader.reference.teaching.workbench_parts import parts
from submissions import COURSE, RIGHT, WORDS, judge

from grader.core.program import Program
from grader.mazes.player.own_maze import answer
from grader.reports import stepper
from grader.sandbox.runner import Runner


@pytest.fixture(scope="module")
def made():
    return parts(COURSE, COURSE.exercises, WORDS)


@pytest.fixture
def bench(page, made):
    runner = Runner(Program("laby.py", RIGHT), judge().sandbox)
    page.expose_function("ask", lambda request: answer(runner, COURSE.exercises, request, WORDS))
    style, script = (
        "".join(path.read_text("utf-8") for path in paths)
        for paths in (made["styles"] + stepper.STYLES, made["scripts"] + stepper.SCRIPTS)
    )
    body = made["playground"]["html"] + "".join(made["widgets"].values())
    page.emulate_media(reduced_motion="reduce")
    page.set_content(f"<style>{style}</style>{body}<script>window.workbench = {{ask}};{script}</script>")
    return page


def state(page):
    return json.loads(page.get_attribute("maze-editor", "data-state"))


def test_a_maze_is_drawn_by_pointer_and_keys_and_then_run(bench):
    for side, value in (("Width", "3"), ("Height", "2")):
        bench.get_by_label(side).fill(value)
    bench.get_by_text("No walls").click()
    board = bench.locator("maze-editor > svg")
    unit = board.bounding_box()["width"] / 66
    board.click(position={"x": 20 * unit, "y": 13 * unit})  # near the wall to the right of (0, 0)
    assert state(bench)["openings"][0] == 2
    for key in ("ArrowRight", "g", "Shift+ArrowDown", "Enter"):
        bench.keyboard.press(key)
    bench.wait_for_selector("code-stepper")
    assert bench.inner_text('.result [data-count="steps"] dd') == "5"
    bench.get_by_label("dfs").check()
    bench.get_by_role("button", name="Race").click()
    bench.wait_for_selector(".result .run + .run")
    assert bench.locator(".result h2").all_inner_texts() == ["dfs", "bfs"]


def test_a_damaged_state_gets_a_sentence():
    request = {"width": 2, "height": 2, "openings": [1], "start": [0, 0], "goal": [1, 1], "hills": 0, "names": ["bfs"]}
    assert "cannot be read" in answer(None, COURSE.exercises, request, WORDS)


def test_the_quiz_takes_only_the_right_cell(bench):
    def choose(*names):
        for name in names:
            bench.locator("search-quiz").get_by_role("button", name=name, exact=True).click()
        return bench.inner_text("search-quiz [aria-live]")

    assert choose("b", "a").startswith("Not a. Breadth-first")
    assert choose("c") == "Right: c comes out. New on the list: d."
    assert choose("Depth-first", *"baeijfgkl").endswith("it is the goal.")
    assert "b, f, g, k, l, with 4 steps" in bench.inner_text("search-quiz")


def test_the_slider_shows_what_newest_does(bench, made):
    def dead_ends(newest):
        bench.get_by_label("newest").fill(newest)
        return int(bench.inner_text('newest-slider [data-count="dead_ends"] dd'))

    assert dead_ends("0") > 1.5 * dead_ends("1")
    assert not any("def " in html or "self." in html for html in made["widgets"].values())
