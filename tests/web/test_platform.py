"""The SCORM package on a platform that enforces the standard's limits. Python itself is left out of the page."""

import random
import zipfile
from xml.etree import ElementTree

import pytest
from scorm_kit import Platform, as_text, moodle_rows
from submissions import COURSE
from workbench_kit import Student

from grader.teacher.material.skeleton import skeleton
from grader.teacher.material.workbench.scorm import is_package, scorm_package
from grader.teacher.material.workbench.tools import Tools
from grader.teacher.platforms import read_class
from grader.teacher.sources import converted


@pytest.fixture(scope="module")
def package(light_workbench):
    (path := light_workbench.with_suffix(".zip")).write_bytes(scorm_package(light_workbench.read_text(), "Laby & <Co>"))
    return path


@pytest.fixture
def platform(package):
    runtime = Tools(lambda message: None, for_checking=True).modules / "scorm-again/dist/scorm12.min.js"
    platform = Platform(runtime.read_text("utf-8"), zipfile.Path(package, "index.html").read_text("ascii"))
    yield platform
    assert not [values["refused"] for values in platform.values.values() if "refused" in values]


@pytest.fixture
def device(browser, platform):
    contexts = []

    def new():
        contexts.append(platform.serve(browser.new_context(viewport={"width": 1440, "height": 860})))
        return contexts[-1].new_page()

    yield new
    for context in contexts:
        context.close()


def write(frame, code="", proof="", then="Saved and handed in"):
    if code:
        frame.wait_for_selector("body:not([inert]) .cm-content")
        student = Student.__new__(Student)
        student.page = frame
        student.paste(code)
    if proof:
        frame.click("#tab-proofs")
        frame.locator("textarea").first.fill(proof)
    frame.evaluate("dispatchEvent(new Event('blur'))")  # saves at once, as a pause does later
    frame.wait_for_selector(f"#stored:text-is('{then}')")


def saved(frame):
    with frame.page.expect_download() as download:
        frame.click("#save")
    return download.value.path().read_text("utf-8")


def handed_in(platform, folder):
    attempts = [(name, name, platform.responses(name)) for name in platform.values]
    (export := folder / "export.txt").write_text(as_text(moodle_rows(attempts)), "utf-8")
    return {work.student: work for work in read_class(converted(export, COURSE, "", folder), COURSE).submissions}


def noise(words):
    chance = random.Random(words)
    return " ".join(f"{chance.getrandbits(24):x}" for _ in range(words))


def test_the_manifest_names_the_page(package):
    manifest = ElementTree.fromstring(zipfile.Path(package, "imsmanifest.xml").read_bytes())
    assert manifest.findtext(".//{*}schemaversion") == "1.2" and manifest.findtext(".//{*}title") == "Laby & <Co>"
    assert zipfile.Path(package, manifest.find(".//{*}resource").get("href")).exists() and is_package(package)


def test_a_whole_course_reaches_another_device_and_the_teacher_but_not_the_next_student(platform, device, tmp_path):
    school, home, proof = device(), device(), f"Für n → 1: {noise(700)}"
    solved = skeleton(COURSE, COURSE.exercises, "en", COURSE.exercises)
    write(frame := platform.open(school, "ada"), solved, proof)
    frame.evaluate("""document.getElementById("chip-neighbours").dataset.status = "passed";
        document.dispatchEvent(new CustomEvent("summed-up", {detail: 0.5}))""")
    written, values = saved(frame), platform.values["ada"]
    assert values["cmi.core.score.raw"] == "50" and values["cmi.core.lesson_status"] == "incomplete"
    assert (values["cmi.objectives.0.id"], values["cmi.objectives.0.status"]) == ("neighbours", "passed")

    frame = platform.open(school, "bo")
    assert "Für n" not in (code := saved(frame)) and code.count("raise NotImplementedError") >= len(COURSE.exercises)
    frame.click("#versions")
    frame.wait_for_selector("#version-list li")
    assert frame.locator("#version-list li").count() == 1

    assert saved(platform.open(home, "ada")) == written
    work = handed_in(platform, tmp_path)["ada"]
    assert work.program.source == written and list(work.proofs.values()) == [proof] and not work.problems


def test_a_lost_connection_is_told_and_no_work_of_two_devices_is_lost(platform, device, tmp_path):
    school, home = device(), device()
    write(frame := platform.open(school, "ada"), "first = 1")
    platform.is_up = False
    write(frame, "second = 2", then="Not handed in!")
    assert "has not reached the platform" in frame.inner_text("#not-stored") and saved(frame) == "second = 2"
    platform.is_up = True
    write(frame)
    assert frame.is_hidden("#not-stored") and handed_in(platform, tmp_path)["ada"].program.source == "second = 2"

    platform.is_up = False
    write(frame, "never_sent = 3", then="Not handed in!")
    school.on("dialog", lambda dialog: dialog.accept())
    school.goto("about:blank")
    platform.is_up = True
    write(platform.open(home, "ada"), "at_home = 4")
    frame = platform.open(school, "ada")
    frame.wait_for_selector("#toast:has-text('another device')")
    assert saved(frame) == "at_home = 4"
    frame.click("#versions")
    frame.click("#version-list li:has-text('this device') button")
    assert saved(frame) == "never_sent = 3"


def test_a_page_that_was_left_open_cannot_silently_undo_another_devices_work(platform, device):
    school, home = device(), device()
    write(left_open := platform.open(school, "ada"), "early = 1")
    write(platform.open(home, "ada"), "at_home = 2")
    write(left_open, "early = 3")
    (frame := platform.open(home, "ada")).wait_for_selector("#toast:has-text('another device')")
    frame.click("#versions")
    assert "at_home = 2" in frame.text_content("#version-list li")


def test_work_that_does_not_fit_is_told_to_student_and_teacher(platform, device, tmp_path):
    write(frame := platform.open(device(), "ada"), "fits = 1")
    write(frame, proof=noise(6000), then="Not handed in!")
    assert "too large" in frame.inner_text("#not-stored") and noise(6000) in saved(frame)
    work = handed_in(platform, tmp_path)["ada"]
    assert work.program.source == "fits = 1" and work.problems[0].key == "keeping.export.outgrown"


def test_work_outlasts_a_package_with_a_mended_statement(platform, device):
    frame = platform.open(device(), "ada")
    write(frame, code := saved(frame).replace("raise NotImplementedError\n", "return 'mine'\n", 1))
    assert len(platform.values["ada"]["cmi.suspend_data"]) < 1000
    platform.page_html = platform.page_html.replace("Return a cheapest path", "Give a cheapest path")
    assert saved(platform.open(device(), "ada")) == code.replace("Return a cheapest", "Give a cheapest") != code


def test_work_from_before_the_login_is_offered_and_a_page_without_its_platform_says_so(platform, device):
    (page := device()).goto("https://platform.invalid/index.html")
    write(page.main_frame, "before = 1", then="Kept in this browser")
    assert "cannot reach your learning platform" in page.inner_text("#not-stored")
    page.on("dialog", lambda dialog: dialog.accept())
    (frame := platform.open(page, "ada")).click("#who .mine")
    assert saved(frame) == "before = 1"


def test_a_frame_without_downloads_offers_the_text_and_one_without_scripts_says_what_to_do(platform, device):
    platform.sandbox, page = 'sandbox="allow-scripts allow-same-origin"', device()
    write(frame := platform.open(page, "ada"), "mine = 1")
    frame.click("#save")
    assert frame.input_value("#copying textarea") == "mine = 1" and frame.is_hidden("#toast")
    platform.sandbox = 'sandbox="allow-same-origin"'
    frame = platform.open(page, "ada")
    assert "download the file" in frame.inner_text("#no-script") and frame.is_hidden("#panes")
