"""The workbench in Chromium, Firefox and WebKitGTK, each driven as lightly as it can be.

    python benchmarks/browsers.py use [BROWSER ...] [--pictures FOLDER]
    python benchmarks/browsers.py weight [BROWSER ...] [--against PAGE.html]

`use` goes through what a student does most. `weight` gives the tab's memory after three whole checks, two of them of
wrong files, and the tab's CPU time until the first is over. Playwright would add its own copies of the page to both.

It needs Linux, with Debian's chromium-driver, firefox-esr, webkit2gtk-driver and xvfb.
"""

import argparse
import base64
import glob
import json
import os
import re
import signal
import socket
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import closing
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from submissions import COURSE, RIGHT, starting
from workbench_kit import LAST_OUTPUT, SETTLED_TOTAL, accident, on_the_command_line

from grader.teacher.material.workbench import write_workbench

MOST_SECONDS = 180
ENTER, TAB, CONTROL, RIGHT_ARROW = "\ue007", "\ue004", "\ue009", "\ue014"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def patiently(attempt):
    end = time.monotonic() + MOST_SECONDS
    while time.monotonic() < end:
        try:
            if found := attempt():
                return found
        except ConnectionRefusedError:
            pass
        time.sleep(0.2)
    raise TimeoutError


class Browser:
    """What a student does, on top of `ask`, which sends one WebDriver command."""

    def launch(self, *command):
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        self.process = subprocess.Popen(command, start_new_session=True, **quiet)

    def close(self):
        os.killpg(self.process.pid, signal.SIGTERM)
        self.process.wait()

    def tab(self):
        """The process that has worked most."""
        return max(psutil.Process(self.process.pid).children(recursive=True), key=lambda one: sum(one.cpu_times()[:2]))

    def js(self, expression, *values):
        script = f"Promise.resolve({expression}).then(arguments[arguments.length - 1])"
        return self.ask("execute/async", script=script, args=values)

    def wait(self, selector):
        patiently(lambda: self.js("document.querySelector(arguments[0]) !== null", selector))

    def text(self, selector):
        return self.js("document.querySelector(arguments[0]).textContent", selector)

    def click(self, selector):
        self.js("document.querySelector(arguments[0]).click()", selector)

    def type(self, text, held=""):
        strokes = [("keyDown", key) for key in held] + [(way, key) for key in text for way in ("keyDown", "keyUp")]
        actions = [{"type": way, "value": key} for way, key in strokes + [("keyUp", key) for key in held]]
        self.ask("actions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def visit(self, path):
        self.ask("url", url=path.as_uri())
        self.wait("#who, body:not([inert]) .cm-content")
        self.js("document.querySelector('#who .mine')?.click()")
        self.wait(".cm-content")

    def total(self):
        return self.js(f"({SETTLED_TOTAL})()")

    def open(self, code):
        choose = """(() => {
            const [chosen, input] = [new DataTransfer(), document.getElementById("file")];
            chosen.items.add(new File([arguments[0]], "laby.py"));
            input.files = chosen.files;
            input.dispatchEvent(new Event("change"));
        })()"""
        self.js(choose, code)
        return self.total()

    def run(self, code):
        self.js("document.querySelector('#editor .cm-content').focus()")
        self.type("a", CONTROL)
        self.js("document.execCommand('insertText', false, arguments[0])", code.replace("\n", "; "))
        self.wait(".cm-activeLine:first-child:last-child")
        self.click("#run")

    def output(self):
        self.wait("body:not([data-terminal=running])")
        return self.js(f"({LAST_OUTPUT})()")


class WithDriver(Browser):
    def start(self, capabilities, *driver):
        port = free_port()
        self.launch(*driver, f"--port={port}")
        patiently(lambda: socket.create_connection(("127.0.0.1", port)).close() or True)
        self.address = f"http://127.0.0.1:{port}/session"
        self.address += "/" + self.ask("", capabilities={"alwaysMatch": capabilities})["sessionId"]
        self.ask("timeouts", script=1000 * MOST_SECONDS)

    def ask(self, command, **values):
        request = urllib.request.Request(f"{self.address}/{command}".rstrip("/"), json.dumps(values).encode())
        request.method = "POST" if values else "GET"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request) as reply:
            return json.load(reply)["value"]


class Chromium(WithDriver):
    def __init__(self, folder):
        options = ["--headless", "--no-sandbox", "--window-size=1366,768", f"--user-data-dir={folder}"]
        self.start({"goog:chromeOptions": {"args": options}}, "chromedriver")


class WebKit(WithDriver):
    def __init__(self, folder):
        options = {"binary": glob.glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[0], "args": ["--automation"]}
        screen = ("xvfb-run", "--auto-servernum", "--server-args=-screen 0 1400x900x24")
        self.start({"webkitgtk:browserOptions": options}, *screen, "WebKitWebDriver")
        self.ask("window/rect", width=1366, height=768)


MARIONETTE = {
    "url": "Navigate",
    "execute/async": "ExecuteAsyncScript",
    "actions": "PerformActions",
    "screenshot": "TakeScreenshot",
}


class Firefox(Browser):
    """Debian has no driver for it, so this speaks Firefox's own protocol."""

    def __init__(self, folder):
        port = free_port()
        Path(folder, "user.js").write_text(f'user_pref("marionette.port", {port});')
        self.launch("firefox-esr", "--headless", "--marionette", "--profile", folder)
        self.line = patiently(lambda: socket.create_connection(("127.0.0.1", port))).makefile("rwb")
        self.receive()
        self.ask("NewSession", timeouts={"script": 1000 * MOST_SECONDS})

    def receive(self):
        return json.loads(self.line.read(int(b"".join(iter(lambda: self.line.read(1) or b":", b":")))))

    def ask(self, command, **values):
        message = json.dumps([0, 1, f"WebDriver:{MARIONETTE.get(command, command)}", values]).encode()
        self.line.write(b"%d:%b" % (len(message), message))
        self.line.flush()
        *_, error, result = self.receive()
        assert not error, error
        return result and result.get("value")


BROWSERS = {kind.__name__.lower(): kind for kind in (Chromium, Firefox, WebKit)}
ASKS_AGAIN = """import datetime, sqlite3, time, turtle
exec('while True:\\n try: n = int(input("n? ")); break\\n except: print("again")')
time.sleep(0.1)
turtle.circle(10 * n)
print(2 * n, datetime.date.today() == datetime.datetime.now().date())"""


def steps(browser, page):
    """Each gives its name when it has passed."""
    browser.visit(page)
    assert re.fullmatch(r"(\d+) of \1 points", browser.open(RIGHT))
    yield "a right file"
    for name, exercise in (("endless loop", "bfs"), ("deep recursion through a built-in", "dfs")):
        browser.open(accident(name))
        points = browser.js("document.getElementById(arguments[0]).dataset.points", f"chip-{exercise}")
        assert float(points) == on_the_command_line(accident(name).encode(), exercise)[exercise][1]
        yield name
    browser.open(starting("bfs", "goal = start"))
    browser.click("#chip-bfs")
    browser.click("button.replay")
    assert browser.output()[0].startswith("[(")
    browser.js("document.querySelector('#prompt .cm-content').focus()")
    browser.type("maze.wid")
    browser.wait(".cm-tooltip-autocomplete:not(.cm-tooltip-autocomplete-disabled)")
    browser.type(f"{TAB} > 0{ENTER}")
    assert browser.output()[0] == "True\n"
    yield "the console, with completion"
    browser.click("#step")
    browser.wait("code-stepper")
    browser.type(RIGHT_ARROW)
    assert browser.text("code-stepper .position").startswith("2 /") and browser.text(".line-step")
    yield "the stepper"
    browser.run(ASKS_AGAIN)
    for typed in ("x", "21"):
        browser.wait("[data-terminal=waiting]")
        browser.type(typed + ENTER)
    assert browser.output() == ["n? x\nagain\nn? 21\n42 True\n", "Finished."]
    browser.wait("#drawing:not([hidden])")
    browser.wait("#score.old")
    yield "input and turtle"
    browser.run("print('so far')\nsum(range(10**15))")
    patiently(lambda: "so far" in browser.text("#printed"))
    browser.click("#under-way .stop")
    assert browser.output() == ["so far\n", "Stopped."]
    browser.run("print(6 * 7)")
    assert browser.output() == ["42\n", "Finished."]
    yield "Stop"
    browser.click("#find")
    browser.type(f"7{TAB}")
    browser.js("document.querySelector('[name=replace]').focus()")
    browser.type("8")
    browser.click("[name=replaceAll]")
    browser.visit(page)
    assert browser.text("#editor .cm-content") == "print(6 * 8)"
    yield "replacing, and a reload"


def use(start, page, args):
    with start() as browser:
        for name in steps(browser, page):
            print(f"  passed: {name}", flush=True)
            if args.pictures:
                picture = args.pictures / f"{type(browser).__name__} {name}.png"
                picture.write_bytes(base64.b64decode(browser.ask("screenshot")))


def weight(start, page, args):
    found = {path: [] for path in (page, args.against) if path}
    for path in [*found] * args.rounds:
        with start() as browser:
            began = time.perf_counter()
            browser.visit(path.resolve())
            assert re.fullmatch(r"(\d+) of \1 points", total := browser.open(RIGHT)), total
            times = time.perf_counter() - began, sum(browser.tab().cpu_times()[:2])
            browser.open(starting("bfs", "goal = start"))
            browser.open(starting("generateSearch", "return", starting("isTree", "return True")))
            status = Path(f"/proc/{browser.tab().pid}/status").read_text()
            sizes = [int(re.search(rf"{key}:\s+(\d+)", status)[1]) / 1024 for key in ("VmRSS", "VmHWM", "RssAnon")]
            found[path].append((*sizes, *times))
    for path, rounds in found.items():
        held, most, own, seconds, cpu = map(statistics.median, zip(*rounds, strict=True))
        print(f"  {path.name}: {held:.0f} MB resident, at most {most:.0f}, {own:.0f} without the browser's own code")
        print(f"  {path.name}: the first whole check is over after {seconds:.1f} s, {cpu:.1f} s of CPU", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    jobs = {job.__name__: job for job in (use, weight)}
    parser.add_argument("job", choices=jobs)
    parser.add_argument("browsers", nargs="*", metavar="BROWSER", help=", ".join(BROWSERS))
    parser.add_argument("--against", type=Path, metavar="PAGE.html", help="a workbench that another version made")
    parser.add_argument("--pictures", type=Path, metavar="FOLDER")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        write_workbench(page := Path(scratch, "laby.html"), COURSE)
        for name in args.browsers or BROWSERS:
            print(name, flush=True)
            jobs[args.job](lambda name=name: closing(BROWSERS[name](tempfile.mkdtemp(dir=scratch))), page, args)


if __name__ == "__main__":
    main()
