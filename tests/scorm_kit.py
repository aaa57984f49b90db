"""A learning platform for the browser, on scorm-again, and its exports as three real ones lay them out."""

import base64
import csv
import html
import io
import json
import zlib
from collections import defaultdict

# scorm-again is lax about lengths. Like Moodle, this sends only what has changed, and never a second time.
_PLAYER = """<!doctype html><body style="margin: 0"><script>RUNTIME</script><script>
const [runtime, stored] = [new Scorm12API({logLevel: 5}), STORED];
let changed = {};
runtime.loadFromFlattenedJSON(stored);
const post = (values) => {
  const request = new XMLHttpRequest();
  request.open("POST", location.href, false);
  request.send(JSON.stringify(values));
  return request.responseText;
};
const commit = (call) => () => {
  const values = changed;
  changed = {};
  return post(values) === "true" ? runtime[call]("") : "false";
};
window.API = {
  LMSInitialize: () => runtime.LMSInitialize(""),
  LMSGetValue: (name) => runtime.LMSGetValue(name),
  LMSSetValue(name, value) {
    const fits = value.length <= (name === "cmi.suspend_data" ? 4096 : 255) && /^[ -~]*$/.test(value);
    if (!fits || runtime.LMSSetValue(name, value) !== "true") {
      post({refused: name});
      return "false";
    }
    if (stored[name] !== value) stored[name] = changed[name] = value;
    return "true";
  },
  LMSCommit: commit("LMSCommit"),
  LMSFinish: commit("LMSFinish"),
};
</script><iframe src="/index.html" SANDBOX style="width: 100vw; height: 99vh; border: 0"></iframe>"""


class Platform:
    """Nothing leaves the browser: each request is answered here."""

    def __init__(self, runtime, page_html):
        self.runtime, self.page_html, self.is_up = runtime, page_html, True
        self.values = defaultdict(dict)
        self.sandbox = ""

    def serve(self, context):
        context.route("**/*", self._answer)
        return context

    def open(self, page, student):
        page.goto(f"https://platform.invalid/player/{student}")
        return page.frames[1]

    def responses(self, student):
        own = self.values[student]
        names = (f"cmi.interactions.{n}.student_response" for n in range(len(own)))
        return [own[name] for name in names if name in own]

    def _answer(self, route, request):
        student = request.url.rpartition("/")[2]
        if request.method == "POST":
            if not self.is_up:
                return route.abort()
            self.values[student] |= json.loads(request.post_data)
            return route.fulfill(body="true")
        if student == "index.html":
            return route.fulfill(body=self.page_html, content_type="text/html; charset=iso-8859-1")
        stored = {k: v for k, v in self.values[student].items() if k not in ("cmi.core.exit", "cmi.core.session_time")}
        player = _PLAYER.replace("STORED", json.dumps({"cmi.core.student_id": student} | stored))
        player = player.replace("SANDBOX", self.sandbox).replace("RUNTIME", self.runtime)
        return route.fulfill(body=player, content_type="text/html; charset=utf-8")


def pieces(code, who="1", time=1, tag="t", is_outgrown=False):
    said = {"files": {"laby.py": code}, "time": time, "who": who, "isOutgrown": is_outgrown}
    text = base64.urlsafe_b64encode(zlib.compress(json.dumps(said).encode())).decode().rstrip("=")
    parts = [text[at : at + 230] for at in range(0, len(text), 230)]
    return [f"laby.{tag}.{n}.{len(parts)}.{part}" for n, part in enumerate(parts)]


def moodle_rows(attempts):
    """`attempts` are a name, a login and the responses."""
    count = max(len(responses) for *_, responses in attempts)
    head = ["Name", "Email address", "Attempt", "Started on", "Last accessed on", "Score", "Laby"]
    rows = [[*head, *(f"Response {n}" for n in range(count))]]
    for name, login, responses in attempts:
        cells = [*map(html.escape, responses), *[""] * (count - len(responses))]
        rows.append([name, login, "1", "3 January 2027, 9:00 AM", "3 January 2027, 9:45 AM", "100", "100/100", *cells])
    return rows


def ilias_rows(attempts):
    rows = [["Titel", "Benutzer", "Login", "ID", "Ergebnis", "Antwort"]]
    for name, login, responses in attempts:
        rows += sorted(["Laby", name, login, f"work-{n}", "", piece] for n, piece in enumerate(responses))
    return rows


def openolat_rows(attempts):
    count = max(len(responses) for *_, responses in attempts)
    each = (cell for n in range(1, count + 1) for cell in (f"Interaction {n}", f"SR {n}", f"CR {n}"))
    rows = [["Username", "Item ID", "Score", "Status", "Time", *each, "Comments"]]
    for _, login, responses in attempts:
        cells = (cell for piece in responses for cell in ("", piece, ""))
        rows.append([login, "workbench", "100", "incomplete", "00:45:00", *cells, ""])
    return [*rows, [], [], ["SR:", "Student response"], ["CR:", "Correct response"]]


def as_text(rows, separator="\t"):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()
