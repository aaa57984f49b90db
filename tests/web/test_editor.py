"""The editor, the panes and the screens. None of it needs Python."""

import json

import pytest
from workbench_kit import OFF_SCREEN

CODE = """class Laby:
    def neighbours(self, c):
        found = [c,
    def bfs(self, start, goal):
        '''Text
def dfs(): at the margin
        '''
        return start

"""


@pytest.fixture(scope="module")
def student(sitting, light_workbench):
    on_windows = "Object.defineProperty(navigator, 'platform', {value: 'Win32'})"
    with sitting(light_workbench, on_windows) as student:
        yield student


@pytest.fixture(scope="module")
def touching(sitting, light_workbench):
    with sitting(light_workbench, has_touch=True, is_mobile=True, viewport={"width": 360, "height": 640}) as student:
        yield student


def lines(student):
    return student.page.locator("#editor .cm-line").all_text_contents()


def test_undo_takes_back_a_version_as_a_whole(student):
    page = student.page
    student.paste("one\ntwo\nthree")
    page.keyboard.press("Control+Enter")
    student.paste("zero\none\ntwo\nthree")
    page.keyboard.press("Backspace")
    page.click("#versions")
    version = page.locator("#version-list li").first
    version.locator("summary").click()
    assert version.locator("ins").all_text_contents() == ["one", "two", "three"]
    version.locator("button").click()
    assert lines(student) == ["one", "two", "three"]
    page.locator("#editor .cm-content").press("Control+z")
    assert lines(student) == ["zero", "one", "two", "thre"]


def test_the_cursor_selects_its_exercise_while_a_line_is_half_written(student):
    student.paste(CODE)
    for line, exercise in ((1, "neighbours"), (9, "bfs"), (2, "neighbours"), (5, "bfs")):
        student.page.locator("#editor .cm-line").nth(line).click(position={"x": 2, "y": 5})
        student.page.wait_for_selector(f"#chip-{exercise}[aria-current=true]", timeout=5000)


def test_find_and_replace(student):
    student.paste("todo = [1]\ntodo.pop()")
    student.page.keyboard.press("Control+f")
    student.page.keyboard.type("todo")
    student.page.locator("input[name=replace]").press_sequentially("queue")
    student.page.click("[name=replaceAll]")
    student.page.keyboard.press("Escape")
    assert lines(student) == ["queue = [1]", "queue.pop()"]


@pytest.mark.parametrize(
    ("begun", "key", "made"),
    [
        ("self.neigh", "Tab", "self.neighbours"),
        ("came_", "Tab", "came_from"),
        ("random.shuf", "Tab", "random.shuffle"),
        ("came_from.setd", "Tab", "came_from.setdefault"),
        ("turtle.forw", "Tab", "turtle.forward"),
        ("enum", "Tab", "enumerate"),
        ("came_", "Enter", ""),
    ],
)
def test_tab_completes_a_name_and_enter_does_not(student, begun, key, made):
    student.paste("class Laby:\n    def neighbours(self): ...\ncame_from = {}\n" + begun[:-1])
    student.page.keyboard.type(begun[-1])
    student.page.wait_for_selector(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
    student.page.keyboard.press(key)
    assert lines(student)[-1] == made


def test_no_character_typed_with_altgr_is_a_shortcut(student):
    """As Windows reports the keys of a Swiss or German keyboard."""
    student.paste("x")
    taken = student.page.locator("#editor .cm-content").evaluate(
        """(editor, keys) => keys.filter((key) => !editor.dispatchEvent(
            new KeyboardEvent("keydown", {key, ctrlKey: true, altKey: true, bubbles: true, cancelable: true})))""",
        list("\\[]{}@#|~€"),
    )
    assert taken == []


def test_the_letters_and_the_panes_keep_their_size(student):
    page = student.page

    def sizes():
        letters = page.eval_on_selector("#editor .cm-line", "line => parseFloat(getComputedStyle(line).fontSize)")
        return letters, round(page.locator("#results").bounding_box()["width"])

    before, border = sizes(), page.locator("#second-border").bounding_box()
    page.click("#larger")
    page.mouse.move(border["x"] + 5, 300)
    page.mouse.down()
    page.mouse.move(border["x"] - 95, 300)
    page.mouse.up()
    after = sizes()
    assert after[0] > before[0] and after[1] == pytest.approx(before[1] + 100, abs=2)
    page.click("#tab-playground")
    assert sizes()[1] > 700
    student.enter(page.url)
    assert sizes() == after


def test_the_maze_editor_has_undo(student):
    def state():
        return json.loads(student.page.get_attribute("maze-editor", "data-state"))

    student.page.click("#tab-playground")
    first = state()
    student.page.click("maze-editor [data-fill=open]")
    second = state()
    student.page.click("maze-editor .undo")
    assert state() == first != second
    student.page.keyboard.press("Control+y")
    assert state() == second


def test_a_phone_has_every_button_on_the_screen(touching):
    page = touching.page
    page.set_viewport_size({"width": 360, "height": 640})
    touching.saved()  # which shows a message
    for pane in ("reading", "results", "code"):
        page.tap(f"[data-pane={pane}]")
        assert page.locator(".pane:visible").count() == 1 and page.is_visible("#toast")
        assert page.evaluate(OFF_SCREEN) == []


def test_the_touch_keys_indent_and_step_over_a_closed_bracket(touching):
    touching.page.set_viewport_size({"width": 360, "height": 640})
    touching.page.tap("[data-pane=code]")
    touching.paste("print")
    for key in ("(", "[", "]", ")", "indent"):
        touching.page.tap(f"#code [data-key='{key}']")
    assert lines(touching) == ["    print([])"]


@pytest.mark.parametrize(("width", "height", "left"), [(1280, 680, 360), (1024, 700, 330), (768, 950, 470)])
def test_the_editor_stays_when_a_tablets_keyboard_opens(touching, width, height, left):
    page = touching.page
    page.set_viewport_size({"width": width, "height": height})
    page.tap("#tab-lesson")
    assert page.evaluate(OFF_SCREEN) == []
    page.locator("#editor").tap()
    page.set_viewport_size({"width": width, "height": left})
    page.wait_for_function(f"() => document.body.offsetHeight === {left}")
    assert page.evaluate("document.activeElement.matches('#editor .cm-content')")
    assert page.locator("#editor").bounding_box()["height"] > 120
