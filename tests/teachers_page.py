"""The teacher's page without a browser or a socket. A job is done when its request returns."""

import html
import io
import json
import re
import zipfile
from contextlib import nullcontext
from functools import cache
from types import SimpleNamespace

from werkzeug.test import Client

from grader.course.loading import load_course
from grader.teacher.results.results_folder import ResultsFolder
from grader.teacher.server.app import make_app
from grader.teacher.server.served_folder import ServedFolder

loaded_once = cache(load_course)  # loading is a third of a small run
_ORIGIN = "http://127.0.0.1:1"


def without_threads(patch):
    def at_once(target, args, daemon):
        return SimpleNamespace(start=lambda: target(*args))

    patch.setattr("grader.teacher.server.jobs.Thread", at_once)
    patch.setattr(ResultsFolder, "publishing_in_background", lambda folder: nullcontext())
    for module in ("teacher.results.folder_contents", "host.local_judge"):
        patch.setattr(f"grader.{module}.load_course", loaded_once)


def zipped(files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def moodle_zip(students):
    """From the files of each "NAME_NUMBER"."""
    return zipped({f"{who}_assignsubmission_file/{n}": c for who, files in students.items() for n, c in files.items()})


class TeachersPage:
    def __init__(self, root, name="week", **settings):
        self.root, self.name, self.out = root, name, root / name
        self.restart()
        if not self.out.exists():
            self.served.begin(name, "", "en").folder.change_settings(settings)
            record = self.out / "grader-record" / "record.json"
            record.write_text(json.dumps({"version": 3, "seed": 0}))

    def restart(self):
        self.served = ServedFolder(self.root, "en", 1)
        self.client = Client(make_app(self.served, "secret"))

    @property
    def folder(self):
        return self.served.assignment(self.name).folder

    def get(self, path):
        return self.client.get(f"/secret/{self.name}/{path}", base_url=_ORIGIN, follow_redirects=True)

    def text(self, path):
        page = re.sub(r"(?s)<(style|script).*?</\1>", "", self.get(path).text)
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", page)).split())

    def post(self, path, **form):
        """Gives the error, if there is one."""
        address, headers = f"/secret/{self.name}/{path}", {"Origin": _ORIGIN}
        reply = self.client.post(address, base_url=_ORIGIN, headers=headers, data=form).json
        return reply.get("error") or ("job" in reply and self.get("grading").json.get("error")) or None

    def drop(self, files):
        as_bytes = {name: data.encode() if isinstance(data, str) else data for name, data in files.items()}
        return self.post("drop", download=[(io.BytesIO(data), name) for name, data in as_bytes.items()])

    def entries(self):
        return {entry.student.label: entry for entry in self.folder.book().entries}

    def points(self):
        return {label: entry.automatic for label, entry in self.entries().items()}

    def hand_ins(self, state):
        return [one for one in self.folder.book().hand_ins if one.state == state]

    def undo(self):
        return self.post("decide", undo=self.folder.decisions[-1].number)

    def mark(self, label, task, points="", comment=""):
        entry = self.entries()[label]
        version = (entry.overall if task == "overall" else entry.scores[task].mark).version
        return self.post("mark", about=entry.student.key, task=task, version=version, points=points, comment=comment)
