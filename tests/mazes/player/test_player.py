"""The player, in the real browser."""

import pytest
from grader.reference.laby import Laby

from grader.core.program import Program
from grader.course.loading import load_course
from grader.mazes.player.notebook import player

CORRIDOR = "+---+---+---+---+\n|               |\n+---+---+---+---+\n"
IS_PAINTED = """([x, y]) => {
    const canvas = document.querySelector("canvas"), box = document.querySelector(".board svg").viewBox.baseVal;
    const [u, v] = [20 * x - box.x, 20 * y - box.y].map((units) => units * canvas.width / box.width);
    return canvas.getContext("2d").getImageData(u, v, 1, 1).data[3] > 0;
}"""


def painted(page, *points):
    return [page.evaluate(IS_PAINTED, point) for point in points]


def test_keys_buttons_and_slider_step_through_a_search(opened, tmp_path):
    (tmp_path / "maze.txt").write_text(CORRIDOR)
    page = opened("--run", "bfs", "--maze", tmp_path / "maze.txt")
    walls, count = [(x, 0.5) for x in (1, 2, 3)], page.locator("maze-player dd").first
    path = page.locator(".board .answer path").last
    assert (count.inner_text(), path.is_visible()) == ("5", True)
    page.keyboard.press("Home")
    assert (count.inner_text(), path.is_visible(), painted(page, *walls)) == ("0", False, [False] * 3)
    page.keyboard.press("ArrowRight")
    page.click(".forward")
    assert (count.inner_text(), painted(page, *walls)) == ("2", [True, True, False])
    page.click(".back")
    assert painted(page, *walls) == [True, False, False]
    page.locator("maze-player input").fill("5")
    assert (count.inner_text(), path.is_visible()) == ("5", False)
    page.keyboard.press("ArrowRight")
    assert path.is_visible()


def test_it_plays_pauses_and_ends(opened, page):
    page.clock.install(time=0)
    page.clock.pause_at(1000)
    opened("--run", "bfs", "--size", 3)
    page.keyboard.press("Space")
    page.clock.run_for(1200)
    assert page.inner_text(".play") == "Pause"
    page.keyboard.press("Space")
    page.clock.run_for(1000)
    assert page.input_value("maze-player input") == "3"
    page.select_option("select", "3")
    page.click(".play")
    page.clock.run_for(2000)
    assert (page.inner_text(".play"), page.locator(".run.done").count()) == ("Play", 1)


def test_the_keys_do_the_same_whichever_control_was_clicked(opened):
    page = opened("--run", "dfs,bfs", "--size", 5)
    for control in (".back", "select", "input"):
        page.focus(control)
        page.keyboard.press("Home")
        page.keyboard.press("ArrowRight")
        assert (page.input_value("input"), page.input_value("select")) == ("1", "1")
        page.keyboard.press("Space")
        assert page.inner_text(".play") == "Pause"


@pytest.mark.long
def test_an_endless_loop_is_named_with_its_line_at_once(opened):
    methods = "\n    def bfs(self, a, b):\n        while a != b:\n            a = self.neighbours(a)[0] and a"
    page = opened("--run", "bfs", "--size", 3, methods=methods)
    page.keyboard.press("Home")
    assert page.is_visible(".remark") and page.inner_text(".remark").startswith("laby.py, line")
    assert "was stopped" in page.evaluate("document.querySelector('code-stepper').recording.ending")


def test_walls_open_one_by_one(opened):
    page = opened("--run", "generateSearch", "--size", "3x1")
    page.locator("maze-player input").fill("1")
    assert painted(page, (1, 0.5), (2, 0.5)) == [True, False]
    assert (page.is_visible(".before"), page.is_visible(".end")) == (True, False)
    page.keyboard.press("End")
    assert (page.is_visible(".before"), page.is_visible(".end")) == (False, True)
    assert page.locator("maze-player dd").all_inner_texts() == ["2", "2", "2"]


@pytest.mark.long
def test_four_searches_at_100_by_100_are_a_small_page_that_fits_a_phone(opened, tmp_path):
    page = opened("--run", "search,dfs,dijkstra,aStar", "--size", 100)
    assert page.locator(".remark").count() == 0
    assert (tmp_path / "show.html").stat().st_size < 2_000_000
    page.set_viewport_size({"width": 360, "height": 700})
    page.locator("maze-player input").fill("500")
    assert page.locator("dl > :first-child dd").all_inner_texts() == ["500"] * 4
    assert page.evaluate("document.documentElement.scrollWidth") == 360


def test_a_students_text_stays_text(opened):
    text = "</p><img src=x onerror=alert(1)> $script \u00e9"
    page = opened("--run", "bfs", "--size", 2, methods=f"\n    def bfs(self, a, b):\n        return {text!r}")
    assert text in page.inner_text(".remark")


def test_it_plays_inside_a_notebooks_page(page):
    maze = Laby(3, 1)
    maze.setEdge((0, 0), 0)
    page.emulate_media(reduced_motion="reduce")
    page.set_content(player(Program("laby.py", load_course().reference()), "bfs", lang="de", maze=maze))
    frame = page.frame_locator("iframe")
    assert "keinen Weg" in frame.locator(".remark").inner_text()
    frame.locator(".back").click()
    assert not frame.locator(".remark").is_visible()
    page.wait_for_function("(f = document.querySelector('iframe')).offsetHeight >= f.contentDocument.body.offsetHeight")
