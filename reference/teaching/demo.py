"""The demo's class, made of the catalogue's solutions and mistakes. Its students are made up."""

import json
import re
import textwrap
from fractions import Fraction

from grader.core.install.teacher_folder import teacher_folder
from grader.course.folder.proofs import proofs
from grader.course.snippets import merged
from grader.teacher.gradebook.marking import marks_sheet
from grader.teacher.gradebook.marking.spreadsheets import table_bytes
from grader.teacher.gradebook.rules import settings

CLASS = "class"
CLASS_LIST = "class-list.csv"

_SETTINGS = """\
title = "Demo class"

[scale]
kind = "swiss"
step = 0.25

[late]
grace_hours = 2
percent_per_day = 5

[late.days]
"Luca Bernasconi" = 2
"""
_ENDLESS_LOOP = """\
class Laby:
    def isConnected(self):
        seen, todo = {(0, 0)}, [(0, 0)]
        while todo:
            for cell in self.neighbours(todo[0]):
                if cell not in seen:
                    seen.add(cell)
                    todo.append(cell)
        return len(seen) == self.width * self.height
"""
_OWN_TESTS = '\nimport pygame\n\nsize = int(input("How large? "))\nprint(Laby(size, size))\n'
_WITH_GAPS = (
    "If there were two paths, I could go there on one and back on the other. That is a cycle, but a tree has none.",
    "One node has 0 edges. Each new node brings one new edge with it. So there is always one edge less.",
)
_BY_EXAMPLE = ("I tried it on three trees, and there was always just one path.", "")
_MARKS = (
    ("Amira Haddad", 4, 4, "Clear and complete."),
    ("Ben Keller", 2, 2, ""),
    ("Chiara Rossi", 4, 4, ""),
    ("Elif Demir", 2, 2, "Why does every tree arise in this way?"),
    ("Luca Bernasconi", 0, 0, "Examples are a good start, but they prove nothing."),
    ("Noah Frei", 2, 2, ""),
    ("Zoë Müller", 4, 4, ""),
)


def demo_files() -> dict[str, str | bytes]:
    """By their paths in the demo's folder."""
    complete = tuple(proof.model for proof in proofs())
    original = _solution("solutions/beginner.py", "bfs/wrong-start-left-out")
    handed_in: dict[str, str | bytes] = {
        "Amira Haddad/laby.py": _solution("solutions/iterators.py"),
        "Ben Keller/laby.py": _solution("", "bfs/wrong-newest-first", "dijkstra/wrong-stops-when-goal-is-seen"),
        "Chiara Rossi/laby.ipynb": _notebook(_solution("", "hasCycle/wrong-there-and-back"), complete),
        "David Meier/laby.py": original,
        "Elif Demir/laby (1).py": _solution("", "dijkstra/wrong-predecessor-never-improved", "aStar/wrong-is-dijkstra"),
        "Finn Huber/laby.py": _disguised(original),
        "Jana Novak/laby.py": _without(
            merged(_solution("", "dfs/wrong-path-backwards"), _ENDLESS_LOOP),
            "aStar",
            "generateSearch",
        ),
        "Luca Bernasconi/laby.py": _without(
            _solution(
                "", "countEdges/wrong-every-edge-twice", "bfs/wrong-smallest-cell-first", "search/empty-start-and-goal"
            ),
            "generateKruskal",
        ),
        "Mia Schmid/laby.py": _slipped(_solution(""), "isConnected"),
        "Mia Schmid/Scan 0042.pdf": _pdf(_WITH_GAPS),
        "Noah Frei/laby.py": _solution("", "generateGrowing/wrong-put-back-behind") + _OWN_TESTS,
        "Sara Baumann/laby.py": _solution("", "isPath/wrong-ignores-walls").replace("def dfs(self,", "def dfs(self"),
        "Zoë Müller/laby.py": _solution("solutions/marks.py", "isTree/wrong-edge-count-alone"),
    }
    for names, answers in (
        (("Amira Haddad", "Zoë Müller"), complete),
        (("Ben Keller", "David Meier", "Elif Demir", "Finn Huber", "Noah Frei", "Sara Baumann"), _WITH_GAPS),
        (("Jana Novak", "Luca Bernasconi"), _BY_EXAMPLE),
    ):
        handed_in |= {f"{name}/proofs.md": _proofs_text(answers) for name in names}
    listed = sorted({path.split("/")[0] for path in handed_in} | {"Tim Graf"})
    return {
        **{f"{CLASS}/{path}": content for path, content in handed_in.items()},
        CLASS_LIST: "\n".join(["Name", *listed, ""]),
        settings.FILE: _SETTINGS,
        marks_sheet.FILE: _half_marked_sheet(),
    }


def _solution(style: str, *mistakes: str) -> str:
    reference = teacher_folder("reference")
    source = (reference / "laby.py").read_text("utf-8")
    for name in filter(None, (style, *(f"mistakes/{mistake}.py" for mistake in mistakes))):
        # A snippet's opening words would give its mistake away.
        source = merged(source, re.sub(r"\A(#.*\n)+", "", (reference / name).read_text("utf-8")))
    return re.sub(r'\A""".*?"""\s*', "", source, flags=re.DOTALL)


def _without(source: str, *exercises: str) -> str:
    stubs = (f"    def {name}(self, *args):\n        raise NotImplementedError\n" for name in exercises)
    return merged(source, "class Laby:\n" + "\n".join(stubs))


def _slipped(source: str, exercise: str) -> str:
    """With one `self.` forgotten, so that every call crashes."""
    before, head, rest = source.partition(f"def {exercise}(")
    return before + head + rest.replace("self.", "", 1)


def _pdf(paragraphs: tuple[str, ...]) -> bytes:
    lines = "".join(f"({line}) '" for paragraph in paragraphs for line in (*textwrap.wrap(paragraph, 48), ""))
    text = f"BT /F 14 Tf 20 TL 40 260 Td {lines} ET"
    font = "<</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Times-Italic>>>>>>"
    parts = (
        "<</Type /Catalog /Pages 2 0 R>>",
        "<</Type /Pages /Kids [3 0 R] /Count 1>>",
        f"<</Type /Page /Parent 2 0 R /MediaBox [0 0 440 300] /Contents 4 0 R /Resources {font}>>",
        f"<</Length {len(text)}>>\nstream\n{text}\nendstream",
    )
    file, table = "%PDF-1.4\n", "xref\n0 5\n0000000000 65535 f \n"
    for number, part in enumerate(parts, 1):
        table += f"{len(file):010} 00000 n \n"
        file += f"{number} 0 obj\n{part}\nendobj\n"
    return f"{file}{table}trailer\n<</Size 5 /Root 1 0 R>>\nstartxref\n{len(file)}\n%%EOF\n".encode()


def _disguised(source: str) -> str:
    renamed = {"todo": "waiting", "cell": "field", "cells": "fields", "result": "answer", "other": "nxt"}
    return re.sub(rf"(?<![.\w])({'|'.join(renamed)})\b", lambda word: renamed[word[0]], source)


def _proofs_text(answers: tuple[str, ...]) -> str:
    return "\n\n".join(f"## {proof.name}\n\n{answer}" for proof, answer in zip(proofs(), answers, strict=True)) + "\n"


def _notebook(source: str, answers: tuple[str, ...]) -> str:
    cells = [
        {"cell_type": "code", "metadata": {}, "source": source, "outputs": [], "execution_count": None},
        {"cell_type": "markdown", "metadata": {}, "source": _proofs_text(answers)},
    ]
    return json.dumps({"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": cells}, indent=1)


def _half_marked_sheet() -> bytes:
    first, second = (proof.name for proof in proofs())
    rows = [
        row
        for name, one, two, comment in _MARKS
        for row in ((name, first, Fraction(one), ""), (name, second, Fraction(two), comment))
    ]
    return table_bytes("Marks", [("Student", "Task", "Points", "Comment"), *rows])
