"""No work is lost, even where Python cannot start."""

import pytest
from workbench_kit import Student


@pytest.fixture
def tab(page, light_workbench):
    return lambda path=light_workbench: Student(page.context.new_page(), path)


def typed(student, text):
    student.page.locator("#editor .cm-content").press_sequentially(text)


def test_two_tabs_and_a_reload_have_every_keystroke(tab):
    one, other = tab(), tab()
    typed(one, " # one")
    other.page.wait_for_selector(".cm-line:has-text('# one')")
    other.page.click("#tab-proofs")
    other.page.locator("textarea").first.press_sequentially("other")
    one.page.wait_for_function("() => document.querySelector('textarea').value === 'other'")
    typed(one, " more")
    one.page.reload()
    assert "# one more" in one.code() and "#| other" in one.code()


def test_an_own_maze_is_kept(tab):
    def drawn(page):
        page.click("#tab-playground")
        return page.locator("maze-editor svg").first.inner_html()

    page = tab().page
    before = drawn(page)
    page.get_by_role("button", name="No walls").click()
    changed = drawn(page)
    page.reload()
    assert drawn(page) == changed != before


def test_a_python_that_cannot_start_is_named_and_a_copy_outlasts_the_loss_of_local_storage(tab):
    student = tab()
    assert student.total() == "Not checked"
    assert "cannot start in this browser" in student.page.inner_text("#notices")
    typed(student, " # kept")
    student.page.evaluate("localStorage.clear()")
    tab().page.wait_for_selector(".cm-line:has-text('# kept')")


def test_a_change_that_a_tab_has_missed_stays_as_a_version(tab):
    student = tab()
    typed(student, " # here")
    student.page.evaluate(
        """() => {
            const key = Object.keys(localStorage).find((key) => localStorage[key].includes("# here"));
            localStorage[key] = JSON.stringify({code: "elsewhere = 1", proofs: {}, time: Date.now() + 50});
        }"""
    )
    student.page.keyboard.type("!")
    student.page.click("#versions")
    student.page.click("#version-list li:has-text('another tab') button")
    assert student.code() == "elsewhere = 1"


def test_another_assignment_keeps_its_own_work_and_offers_this_one(tab, light_second_week):
    typed(tab(), " # week one")
    second = tab(light_second_week)
    assert "another assignment" in second.page.inner_text("#toast")
    assert "# week one" not in second.code()
    typed(second, " # week two")
    first = tab().code()
    assert "# week one" in first and "# week two" not in first


@pytest.mark.parametrize(
    "refusal",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('full', 'QuotaExceededError') }",
        "for (const name of ['localStorage', 'indexedDB']) Object.defineProperty(window, name, {get() { throw 1 }})",
    ],
)
def test_a_browser_that_stores_nothing_is_named_and_saving_still_works(page, light_workbench, refusal):
    page.add_init_script(refusal)
    student = Student(page, light_workbench)
    assert "does not store your work" in page.get_by_role("alert").inner_text()
    typed(student, " # typed")
    assert "# typed" in student.code()


def test_the_next_student_is_asked_and_both_find_their_own_work(tab, page, light_workbench):
    typed(tab(), " # the first")
    page.goto(light_workbench.as_uri())
    page.fill("#who input", "Bo")
    page.keyboard.press("Escape")
    assert page.input_value("#who input") == "Bo" and "# the first" not in page.inner_text("body")
    page.click("#who .primary")
    page.locator("#editor .cm-content").press_sequentially(" # the second")
    page.click("#versions")
    page.wait_for_selector("#version-list li")
    assert page.locator("#version-list li").count() == 1  # the file to start from
    for name, own, other in (("Bo", "second", "first"), ("No name", "first", "second")):
        page.goto("about:blank")
        page.goto(light_workbench.as_uri())
        page.click(f"#who li:has-text('{name}') button")
        assert f"# the {own}" in (code := page.inner_text("#editor")) and f"# the {other}" not in code


def test_what_the_last_release_stored_is_found_and_its_versions_leave_local_storage(tab):
    student = tab()
    student.page.evaluate(
        """() => {
            const key = `workbench:laby.py:${JSON.parse(document.getElementById("assignment").textContent).id}`;
            const kept = (code, kind, time) => ({code, proofs: {}, time, kind, label: ""});
            localStorage[key] = JSON.stringify(kept("now = 1", "assignment", 3));
            localStorage[`${key}:versions`] = JSON.stringify([kept("b=1", "checked", 2), kept("a=1", "checked", 1)]);
        }"""
    )
    student.page.close()
    student = tab()
    assert student.code() == "now = 1"
    student.page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.endsWith(':versions'))")
    student.page.evaluate("localStorage.clear()")
    student = tab()
    student.page.click("#versions")
    student.page.locator("#version-list li button").nth(1).click()
    assert student.code() == "a=1"
