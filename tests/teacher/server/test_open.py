"""`grader open`, against a server of our own on the loopback address."""

import csv
import http.client
import io
import json
import re
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from threading import Thread
from urllib.parse import quote, urlencode, urlsplit

import openpyxl
import pytest
from playwright.sync_api import expect
from submissions import RIGHT, starting

from grader.cli.main import main
from grader.teacher.commands.open import listening
from grader.teacher.results.results_folder import ResultsFolder
from grader.teacher.server.dropped import file_name
from grader.teacher.server.served_folder import ServedFolder

PROOF = "proofUniquePath"
ANSWER = f"## {PROOF}\n\nTwo paths would make a cycle, says Ben.\n"
WRONG = starting("countEdges", "return 0")
SCRIPT = "<script>top.hit = 1</script>"
PNG = bytes.fromhex(
    "89504e470d0a1a0a0000000d49484452000000010000000108060000001f15c489"
    "0000000d49444154789c6360606060000000050001a5f645400000000049454e44ae426082"
)
HANDED_IN = {
    "Anna Meier_11": {"laby.py": RIGHT, "proofs.md": ANSWER},
    "Ben Keller_12": {"laby.py": WRONG, "IMG_7.png": PNG},
    "Zoë Müller_13": {
        "laby.py": WRONG,
        "scan.pdf": "%PDF-1.4\n" + SCRIPT,
        "photo.png": f"<html>{SCRIPT}",
        "proof.docx": f"<html>{SCRIPT}",
        "proof.svg": f'<svg xmlns="http://www.w3.org/2000/svg">{SCRIPT}</svg>',
        "proof.html": SCRIPT,
    },
}
WORKSHEET = "Identifier,Full name,Status,Grade,Maximum grade,Last modified (grade),Feedback comments\n" + "".join(
    f"Participant {owner[-2:]},{owner[:-3]},Submitted for grading,,100.00,-,\n" for owner in HANDED_IN
)


@pytest.fixture
def download(tmp_path):
    (tmp_path / "sheet.csv").write_text(WORKSHEET, "utf-8-sig")
    with zipfile.ZipFile(tmp_path / "download.zip", "w") as archive:
        for owner, files in HANDED_IN.items():
            for name, content in files.items():
                archive.writestr(f"{owner}_assignsubmission_file/{name}", content)
    return tmp_path / "download.zip"


@pytest.fixture
def results(tmp_path, download):
    folder = ResultsFolder(tmp_path / "out")
    folder.change_settings({"exercises": ["countEdges", PROOF]})
    folder.grade(download, {"seed": 0, "jobs": 1})
    return tmp_path / "out"


@contextmanager
def served(root, lang=None):
    with ServedFolder(root, lang, 1) as folder:
        server, address = listening(folder)
        Thread(target=server.run, daemon=True).start()
        yield address
        server.trigger.pull_trigger(lambda: [channel.close() for channel in list(server._map.values())])


@pytest.fixture
def address(results):
    with served(results) as first:
        yield first.removesuffix("index.html")


@pytest.fixture
def tabs(browser):
    context, errors = browser.new_context(locale="de-CH"), []
    context.on("weberror", lambda error: errors.append(error.error))
    yield context
    context.close()
    assert not errors


def ask(address, form=None, **headers):
    """Sends the path as it is written."""
    parts = urlsplit(address)
    connection = http.client.HTTPConnection(parts.netloc)
    if form is not None:
        headers = {"Origin": f"http://{parts.netloc}", "Content-Type": "application/x-www-form-urlencoded"} | headers
    sent = {name: value for name, value in headers.items() if value}
    connection.request(
        "GET" if form is None else "POST", address.split(parts.netloc)[1], form and urlencode(form), sent
    )
    response = connection.getresponse()
    response.text = response.read().decode("utf-8", "replace")
    connection.close()
    return response


def form_of(address, **typed):
    hidden = re.findall(r'name="(about|task|version)" value="(.*?)"', ask(f"{address}proofs.html?number=1").text)
    return dict(hidden) | {"points": "", "comment": ""} | typed


def stored(results):
    return numbered(results)[1].scores[PROOF].mark


def numbered(results):
    return {entry.student.number: entry for entry in ResultsFolder(results).book().entries}


def test_only_the_teachers_own_tab_is_answered(address, results):
    parts, form = urlsplit(address), form_of(address, points="4")
    secret = parts.path.split("/")[1]
    assert parts.hostname == "127.0.0.1" and ask(address).status == 200
    refused = [
        *(
            ask(address.replace(f"/{secret}", other))
            for other in ("", "/x", f"/{secret[:-1]}", f"/{secret}x", "/%C3%A4")
        ),
        *(ask(address, Host=host) for host in (f"school.example:{parts.port}", "127.0.0.1", "127.0.0.1:1")),
        ask(address, Origin="http://school.example"),
        *(ask(f"{address}mark", form, Origin=origin) for origin in ("", "null", "http://127.0.0.1:1")),
    ]
    assert {response.status for response in refused} == {403}
    assert not any(secret in response.text or "Anna" in response.text for response in refused)
    assert stored(results).points is None


def test_nothing_but_pages_and_listed_files_is_served(address, results):
    paths = ("../sheet.csv", "..%2Fsheet.csv", "%2e%2e/sheet.csv", "attachments/../../sheet.csv", "../../sheet.csv")
    for path in (*paths, quote(str(results.parent / "sheet.csv")), "grader-record/record.json", "results.json"):
        assert ask(address + path).status in (404, 308), path
    assert ask(address.removesuffix("out/") + "?course=..").status == 404


def test_no_file_of_a_students_is_served_as_a_page(address, results):
    (zoe,) = (number for number, entry in numbered(results).items() if entry.student.name == "Zoë Müller")
    links = set(re.findall(r'"(attachments/[^"#]+)', ask(f"{address}proofs.html?number={zoe}").text))
    assert links
    for response in (ask(address + link) for link in links):
        assert response.headers["Content-Type"] in ("application/pdf", "application/octet-stream")
        assert response.headers["X-Content-Type-Options"] == "nosniff"
        assert "default-src 'none'" in response.headers["Content-Security-Policy"]


def test_a_download_is_not_opened_as_a_folder_of_results(tmp_path, download, capsys):
    zipfile.ZipFile(download).extractall(tmp_path / "class")
    for path in (download, tmp_path / "class"):
        assert main(["open", str(path), "--no-browser"]) == 2
        assert "drop the download on the page" in capsys.readouterr().err


@pytest.mark.parametrize("name", ["..", "a/../b", "C:\\x", "nul.txt", "", "x. "])
def test_a_dropped_name_leads_nowhere_else(name):
    assert re.fullmatch(r"[^/\\:]*[^/\\:. ]", file_name(name)) and file_name(name) != "nul.txt"


@contextmanager
def until_killed(results):
    command = [sys.executable, "-m", "grader", "open", str(results), "--no-browser", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield next(line for line in process.stdout if "http://" in line).strip().removesuffix("index.html")
        finally:
            process.kill()


@pytest.mark.long
def test_marks_grading_and_open_tabs_outlive_a_kill(results, tmp_path, tabs):
    marking, listing = tabs.new_page(), tabs.new_page()
    (tmp_path / "laby.py").write_text(RIGHT + "# late\n", "utf-8")
    with until_killed(results) as address:
        marking.goto(f"{address}proofs.html?number=1")
        marking.fill("[name=points]", "2,5")
        expect(marking.locator("form.mark output")).to_contain_text("Saved")
        listing.goto(f"{address}hand-ins.html")
        with listing.expect_navigation():
            listing.set_input_files("[name=download] >> nth=0", tmp_path / "laby.py")
        listing.click(".came [data-assign] >> nth=0")
        listing.fill("dialog [name=name]", "Tim Graf")
        with listing.expect_request("**/grading"):
            listing.keyboard.press("Enter")
    assert stored(results).points == 2.5
    marking.fill("[name=comment]", "=Nearly")
    expect(marking.locator("form.mark output")).to_contain_text("start it again")
    with until_killed(results):
        expect(marking.locator("form.mark output")).to_contain_text("Saved", timeout=30_000)
        expect(listing.locator(".came >> nth=0")).to_contain_text(re.compile("Tim Graf.*counts"), timeout=30_000)
    assert stored(results).comment == "=Nearly"


def test_what_is_no_mark_is_refused_with_its_cause(address, results):
    for points, cause in (("four", "not a number"), ("5", "0 to 4")):
        response = ask(f"{address}mark", form_of(address, points=points))
        assert response.status == 400 and cause in json.loads(response.text)["error"]
    assert stored(results).points is None


def test_neither_a_second_tab_nor_the_sheet_is_overwritten_silently(address, results, tabs):
    first, second = tabs.new_page(), tabs.new_page()
    for tab in (first, second):
        tab.goto(f"{address}proofs.html?number=1")
    first.keyboard.press("a")
    expect(first.locator("output")).to_contain_text("Saved")
    second.keyboard.press("1")
    expect(second.locator("output")).to_contain_text("Points there: 4")
    second.keyboard.press("Enter")
    assert stored(results).points == 4 and "number=1" in second.url
    second.click("text=Save mine instead")
    expect(second.locator("output")).to_contain_text("Saved")

    second.reload()
    ResultsFolder(results).publish()
    book = openpyxl.load_workbook(results / "marks.xlsx")
    header, *rows = book.worksheets[0].iter_rows()
    column = [cell.value for cell in header].index("Points")
    cell = next(row for row in rows if {numbered(results)[1].student.name, PROOF} <= {cell.value for cell in row})[
        column
    ]
    cell.value = 3
    book.save(results / "marks.xlsx")
    second.keyboard.press("2")
    expect(second.locator("output")).to_contain_text("Points there: 3")
    second.click("text=Keep the other")
    expect(second.locator("[name=points]")).to_have_value("3")

    # The sheet is still open, and is saved again without having seen what the page got meanwhile.
    (results / "~$marks.xlsx").touch()
    second.keyboard.press("0")
    expect(second.locator("output")).to_contain_text("Saved")
    cell.value = 2
    book.save(results / "marks.xlsx")
    second.reload()
    expect(second.locator("[name=points]")).to_have_value("0")
    second.click("text=Take the sheet's")
    expect(second.locator("output")).to_contain_text("Saved")
    assert (stored(results).points, stored(results).conflict) == (2, None)


def test_from_an_empty_folder_to_the_moodle_upload_in_german(tmp_path, download, tabs):
    def saved(form):
        expect(form.locator("output")).to_contain_text("Gespeichert")

    def taken(selector):
        with page.expect_download() as taking:
            page.click(selector)
        return taking.value.path().read_bytes()

    page = tabs.new_page()
    with served(tmp_path / "term") as address:
        page.goto(address)
        page.fill("[name=title]", "4b: Woche 1")
        page.click("text=Anlegen")
        page.set_input_files("[name=download] >> nth=0", download)
        (tmp_path / "4b.csv").write_text("Name,E-Mail\nMeier Anna,anna@example.org\n")
        page.set_input_files("[name=list]", [tmp_path / "4b.csv", tmp_path / "sheet.csv"])
        for unit in page.locator("[data-all]").all():
            unit.uncheck()
        for name in ("countEdges", PROOF):
            page.check(f"[value={name}]")
        page.fill("[name=new_task]", "Mündlich")
        page.fill("[name=new_points]", "10")
        page.select_option("[name='scale.kind']", "german")
        page.fill("[name='scale.full_at']", "110")
        page.click("button:text-is('Bewerten')")
        expect(page.locator(".go output")).to_have_text("«Bestnote ab (%)» muss eine Zahl von 1 bis 100 sein.")
        page.fill("[name='scale.full_at']", "")
        page.click("button:text-is('Bewerten')")
        page.wait_for_url("**/index.html", timeout=120_000)

        page.click("text=bei allen mit diesem Fehler festlegen (2)")
        page.fill("#mistakes [name=points]", "3")
        page.fill("#mistakes [name=comment]", "Zähle die Kanten.")
        saved(page.locator("#mistakes"))
        expect(page.locator("tbody")).to_contain_text("3*")

        page.click("text=Beweise bewerten")
        page.check("#projector")
        assert not re.search("Anna|Ben", page.inner_text("body"))
        names = {n: entry.student.name[:3] for n, entry in numbered(tmp_path / "term" / "4b_ Woche 1").items()}
        for task, keys in enumerate(({"Ann": "12", "Ben": "a", "Zoë": "0"}, {"Ann": "8", "Ben": "9", "Zoë": "7"})):
            for number in (1, 2, 3):
                page.wait_for_url(f"**number={number}")
                if (task, names[number]) == (0, "Ben"):
                    page.wait_for_function("() => document.querySelector('.attachment img').naturalWidth")
                    page.click("[data-turn='1']")
                    expect(page.locator(".photo img")).to_have_css("rotate", "90deg")
                comment = () if task else ("c", *"Gut") if number == 1 else "q"
                for key in (*keys[names[number]], *comment, "Enter"):
                    page.keyboard.press(key)
        page.wait_for_url("**/index.html")
        page.uncheck("#projector")

        page.click("tbody a:text-is('Zoë Müller')")
        page.check("text=Dispensiert: keine Note")
        expect(page.locator("#notices")).to_contain_text("dispensiert")
        page.click("nav >> text=Zurückgeben")
        rows = csv.DictReader(taken("text=moodle-worksheet.csv").decode("utf-8-sig").splitlines())
        assert [row["Grade"] and float(row["Grade"]) for row in rows] == [80, 80, ""]
        assert page.locator("[data-sent]").all_inner_texts() == ["80", "80", "–"]
        assert b"anna@example.org" in taken("text=grades.csv")
        with zipfile.ZipFile(io.BytesIO(taken("text=moodle-feedback.zip"))) as feedback:
            bens = feedback.read(next(name for name in feedback.namelist() if "_12_" in name)).decode()
        assert "Zähle die Kanten." in bens and ">Gut<" in bens and "<form" not in bens
        assert bens.count('aria-label="erreicht"') == 4 and "Beweis 1" in bens

        page.click("text=Alle Arbeiten")
        for unit, role in enumerate(("given", "counts", "out")):
            page.locator("[data-all]").nth(unit).select_option(role)
        with zipfile.ZipFile(io.BytesIO(taken("[value=handout]"))) as handout:
            skeleton = handout.read("laby/laby.py").decode()
        expect(page.locator("output.saved")).to_contain_text("laby-suchen.zip wurde erstellt")
        assert skeleton.count("    raise NotImplementedError") == 5
        page.fill("[name=title]", "4b: Woche 2")
        page.click("text=Anlegen")
        expect(page.locator("[name='scale.kind']")).to_have_value("german")
