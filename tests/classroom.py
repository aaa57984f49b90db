"""A class on disk, graded by the command, with its sheet edited as a teacher would."""

import csv
import io
import json

import openpyxl
from python_calamine import CalamineWorkbook
from submissions import RIGHT

from grader.cli.main import main
from grader.course.snippets import merged
from grader.teacher.results.results_folder import ResultsFolder

WRONG = merged(RIGHT, "class Laby:\n    def countEdges(self):\n        return 'many'\n")
PROOFS = "## proofUniquePath\n\nTwo paths would make a cycle.\n\n## proofEdgeCount\n\nBy induction.\n"
SETTINGS = 'exercises = ["countEdges", "proofs"]\n{top}\n[points]\ncountEdges = 12\n{rest}\n'
"""20 points in all: 12, and 4 for each proof."""


def read_xlsx(path, sheet=0):
    with CalamineWorkbook.from_path(path) as book:
        return book.get_sheet_by_index(sheet, load_merged_cells=False).to_python()


def write_xlsx(path, *sheets):
    book = openpyxl.Workbook(write_only=True)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(path)


def type_in(sheet, student, task, **cells):
    rows = [[cell.value for cell in row] for row in sheet.iter_rows()]
    header = next(row for row in rows if "Points" in row)
    y = next(y for y, row in enumerate(rows, 1) if row[:2] == [student, task])
    for heading, value in cells.items():
        sheet.cell(y, header.index(heading) + 1).value = value
    return y


def read_csv(path):
    return list(csv.DictReader(io.StringIO(path.read_bytes().decode("utf-8-sig"), newline="")))


class Classroom:
    def __init__(self, root, capsys):
        self.root, self.source, self.out, self._capsys = root, root / "class", root / "out", capsys
        self.sheet = self.out / "marks.xlsx"
        self.settle()

    def settle(self, rest="", top=""):
        self.out.mkdir(exist_ok=True)
        (self.out / "settings.toml").write_text(SETTINGS.format(top=top, rest=rest), "utf-8")

    def hand_in(self, folder, code=RIGHT, proofs=PROOFS):
        (self.source / folder).mkdir(parents=True, exist_ok=True)
        (self.source / folder / "laby.py").write_text(code, "utf-8")
        (self.source / folder / "proofs.md").write_text(proofs, "utf-8")

    def file(self, name, text, encoding="utf-8"):
        (self.root / name).write_bytes(text.encode(encoding))
        return self.root / name

    def run(self, *options):
        argv = ["grade", self.source, "--out", self.out, "--seed", 0, "--jobs", 1, *options]
        code = main([str(word) for word in argv])
        printed = self._capsys.readouterr()
        self.said, self.complaint = " ".join(printed.out.split()), printed.err
        return code

    def grade(self, *options):
        """The rows of grades.csv, by student."""
        assert self.run(*options) == 0, self.complaint
        return {row["student"]: row for row in read_csv(self.out / "grades.csv")}

    def refusal(self, *options):
        assert self.run(*options) == 2
        return self.complaint

    def opened(self):
        """As the teacher's page has it."""
        return ResultsFolder(self.out)

    def results(self):
        return json.loads((self.out / "results.json").read_text("utf-8"))

    def reports(self):
        kept = {"grader-record", "handed-in", "OUT-OF-DATE.txt"}
        files = (path for path in self.out.rglob("*") if path.is_file() and not kept & {*path.parts})
        return {path: path.read_bytes() for path in files}

    def row(self, student, task):
        header, *rows = read_xlsx(self.sheet)
        return next(dict(zip(header, row, strict=True)) for row in rows if row[:2] == [student, task])

    def enter(self, student, task, **cells):
        """Gives the row's number."""
        book = openpyxl.load_workbook(self.sheet)
        y = type_in(book.worksheets[0], student, task, **cells)
        book.save(self.sheet)
        return y

    def mark_proofs(self, student, first=4, second=4):
        self.enter(student, "proofUniquePath", Points=first)
        self.enter(student, "proofEdgeCount", Points=second)
