"""A part of the course, on an iPad, from a platform that serves Latin-1 and forbids a worker from a data: URL."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from submissions import COURSE, having

from grader.teacher.material.skeleton import skeleton

START = skeleton(COURSE, COURSE.select(["search"]), "en", COURSE.select(["neighbours"]))
ONE_STEP = """
def generateSearch(self, start):
    return start

def bfs(self, start, goal):
    return [self.generateSearch(start), *self.neighbours(start)[:1]]
"""
ON_AN_IPAD = "Object.defineProperty(navigator, 'platform', {value: 'iPad'})"


@pytest.fixture(scope="module")
def student(sitting, second_week):
    class Platform(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/html; charset=ISO-8859-1")
            self.send_header("Content-Security-Policy", "worker-src 'self' blob:")
            self.end_headers()
            self.wfile.write(second_week.read_bytes())

    with ThreadingHTTPServer(("127.0.0.1", 0), Platform) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        with sitting(f"http://127.0.0.1:{server.server_port}/", ON_AN_IPAD) as student:
            yield student
        server.shutdown()


def test_it_opens_at_its_own_unit_and_starts_there(student):
    page = student.page
    assert student.total().startswith("0 of")
    unit, pane = (page.locator(selector).last.bounding_box() for selector in ("#lesson h1", "#lesson"))
    assert page.locator("#lesson h1").count() == 2 and 0 <= unit["y"] - pane["y"] < 80
    assert page.get_attribute(".chip[aria-current=true]", "data-exercise") == COURSE.select(["search"])[0].name
    assert "·" in page.text_content(".eyebrow")
    worker = page.workers[-1]
    compiles = "new WebAssembly.Module(new TextEncoder().encode('trampoline_call'))"
    refuses = f"() => {{ try {{ {compiles} }} catch (error) {{ return error.message }} }}"
    assert worker.url.startswith("blob:") and worker.evaluate(refuses) == "not on iOS"


def test_a_wrong_search_that_calls_a_given_and_a_later_exercise_is_explained(student):
    assert student.check("bfs", having(ONE_STEP, START))[0] == "failed"
    assert "broke" not in student.page.inner_text("#feedback")


@pytest.mark.long
def test_output_stays_after_stop_and_the_stepper_still_works(student):
    student.check("bfs", having(ONE_STEP, START) + "\n    print('so far')\n    sum(range(10**15))")
    student.page.click("#run")
    student.page.wait_for_selector("#printed :text('so far')")
    student.page.click("#under-way .stop")
    printed, ending = student.output()
    assert printed.endswith("so far\n") and ending == "Stopped."
    student.page.click("#tab-steps")
    student.page.wait_for_selector("code-stepper")
