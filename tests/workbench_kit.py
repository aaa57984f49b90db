"""Uses a workbench as a student does, and compares its verdicts with the command line's."""

import base64
import gzip
import html
import os
import re
import shutil

from submissions import COURSE, RIGHT, graded, judge, starting

from grader.intake.source import program_from
from grader.teacher.material.workbench.compiling import unzipped

SETTLED_TOTAL = """() => new Promise((done) => {
    const status = document.querySelector("[role=status]");
    const look = () => status.textContent.endsWith("…") || done(status.textContent);
    new MutationObserver(look).observe(status, {childList: true});
    look();
})"""
LAST_OUTPUT = """() => {
    const blocks = [...document.querySelectorAll("#transcript :is(pre, .ending)")];
    const last = blocks.slice(blocks.findLastIndex((block) => block.matches(".command")) + 1);
    const printed = last.filter((block) => block.matches("pre")).map((block) => block.textContent);
    return [printed.join(""), last.find((block) => block.matches(".ending"))?.firstChild?.textContent ?? ""];
}"""
OFF_SCREEN = """() => [...document.querySelectorAll("button")]
    .filter((button) => button.checkVisibility({visibilityProperty: true}) && !button.closest(".prose"))
    .filter((button) => {
        const {x, y, right, bottom, width, height} = button.getBoundingClientRect();
        const isOnTop = button.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        return x < 0 || y < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5 || !isOnTop;
    })
    .map((button) => button.outerHTML.slice(0, 60))"""
MOST_MS = 150_000

ACCIDENTS = {
    "endless loop": ("bfs", "while True:\n    pass"),
    "endless loop that catches everything": ("bfs", "while True:\n  try:\n    while True: pass\n  except: pass"),
    "endless built-in": ("aStar", "sum(range(10**15))"),
    "endless printing": ("isPath", "while True:\n    print('at', path)"),
    "endless list": ("dfs", "seen = []\nwhile True:\n    seen.append([start] * 1000)"),
    "one huge list": ("isTree", "cells = [0] * 10**8"),
    "endless recursion": ("hasCycle", "return self.hasCycle()"),
    "endless recursion without limit": ("hasCycle", "import sys\nsys.setrecursionlimit(10**8)\nreturn self.hasCycle()"),
    "deep recursion through a built-in": (
        "dfs",
        "def down(n):\n    return n == 0 or any(down(m) for m in [n - 1])\ndown(min(self.width * self.height, 450))",
    ),
    "sleep": ("bfs", "import time\ntime.sleep(5)"),
    "input": ("markPath", "input()"),
    "hard exit": ("markPath", "import os\nos._exit(0)"),
    "reads a file": ("isConnected", "open('/etc/passwd').read()"),
    "rare modules": ("aStar", "import statistics, decimal, fractions, dataclasses, logging, datetime, json, uuid"),
    "syntax error": ("dfs", "if start == goal\n    return [start]"),
}
SLOW_WORK = {
    "arithmetic": "i * i % 7",
    "search in a list": "(i, -1) in cells",
    "search for the least": "min(cells, key=lambda cell: cell[1])",
    "copy of a list": "cells[1:] + [i]",
    "insertion at the front": "cells.insert(0, cells.pop())",
    "method calls": "self.edge((0, 0), i % 4)",
    "text": "f'{i} ' + str((i, i))",
}


def installed_chromium():
    found = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("LABY_BROWSER") or next(filter(None, found), None)


def slowed(kind, rounds):
    """A right countEdges that first does so many rounds of work, on the maze with the least budget."""
    loop = f"for i in range({rounds}):\n        {SLOW_WORK[kind]}"
    return starting("countEdges", f"if self.width * self.height == 1:\n    cells = [(0, 0)] * 1600\n    {loop}")


def accident(name):
    method, code = ACCIDENTS[name]
    return starting(method, code, RIGHT)


def on_the_command_line(data, only=""):
    result = judge(only).grade(program_from("laby.py", data, {}, COURSE), jobs=1)
    return {exercise.name: (exercise.status, exercise.points) for exercise in result.exercises}


def passes_on_the_command_line(source):
    return graded(source, "countEdges", checks_only=True).exercises[0].status == "passed"


def most_rounds(passes, low=1, high=2**24, within=1.02):
    while high > max(within * low, low + 1):
        middle = round((low * high) ** 0.5)
        low, high = (middle, high) if passes(middle) else (low, middle)
    return low


def everything_in(path):
    page = path.read_text("utf-8")
    packed = dict(re.findall(r'data-archive="(\w+)">(.*?)</template>', page))
    files = {}
    for name in ("engine", "guest"):
        files |= unzipped(gzip.decompress(base64.b64decode(re.sub("<!--|-->", "", packed[name]))))
    return files | {"page": html.unescape(page).encode()}


class Student:
    def __init__(self, page, place):
        self.page = page
        page.set_default_timeout(MOST_MS)
        self.enter(place if isinstance(place, str) else place.as_uri())

    def enter(self, address):
        page = self.page
        page.goto(address)
        if page.wait_for_selector("#who, body:not([inert]) .cm-content", state="attached").get_attribute("id"):
            page.locator("#who .mine").first.click()
            page.wait_for_selector(".cm-content", state="attached")

    def total(self):
        """Once the check is over."""
        return self.page.evaluate(SETTLED_TOTAL)

    def verdicts(self):
        self.total()
        chips = self.page.eval_on_selector_all(".chip", "chips => chips.map(chip => ({...chip.dataset}))")
        return {
            chip["exercise"]: (chip["status"].replace("partial", "failed"), float(chip["points"])) for chip in chips
        }

    def code(self):
        """As it is stored; the editor holds only the lines that are in sight."""
        return self.saved().decode()

    def saved(self):
        with self.page.expect_download() as download:
            self.page.click("#save")
        return download.value.path().read_bytes()

    def marked(self, kind):
        return self.page.locator(f".line-{kind}").inner_text().strip()

    def open(self, data, name="laby.py"):
        buffer = data.encode() if isinstance(data, str) else data
        self.page.locator("input[type=file]").first.set_input_files({"name": name, "mimeType": "", "buffer": buffer})
        return self.total()

    def paste(self, code):
        editor = self.page.locator("#editor .cm-content")
        editor.press("ControlOrMeta+a")
        editor.evaluate(
            """(editor, code) => {
                const clipboardData = new DataTransfer();
                clipboardData.setData("text/plain", code);
                editor.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
            }""",
            code,
        )

    def check(self, exercise, code=None):
        if code is not None:
            self.paste(code)
        self.page.click(f"#chip-{exercise}")
        self.page.keyboard.press("ControlOrMeta+Enter")
        return self.verdicts()[exercise]

    def run(self, code):
        """What it printed, and how it ended."""
        self.paste(code)
        self.page.click("#run")
        return self.output()

    def command(self, text):
        """In the console: what it printed, and how it ended."""
        self.page.click("#tab-output")
        self.page.locator("#prompt .cm-content").focus()
        self.page.keyboard.insert_text(text)
        self.page.keyboard.press("Enter")
        return self.output()

    def output(self):
        """Of the last run or command, once it has ended or waits."""
        self.page.wait_for_selector("body:not([data-terminal=running])")
        return tuple(self.page.evaluate(LAST_OUTPUT))
