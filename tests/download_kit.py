"""Small downloads, made from {path: content}."""

import io
import json
import zipfile

from grader.core.texts import Texts
from grader.intake.folders.sought import Sought
from grader.teacher.downloads.reading import read_download
from grader.teacher.platforms import learning_platforms

EXERCISES = ("neighbours", "bfs", "dfs")
SOUGHT = Sought("laby.py", frozenset(EXERCISES), "Laby", ("maze",))


def code(tag="", solved=EXERCISES):
    """A program in which `tag` tells whose it is."""
    bodies = {name: f"return {tag!r}" if name in solved else "raise NotImplementedError" for name in EXERCISES}
    methods = (f'    def {name}(self, c):\n        """Say: x."""\n        {body}\n' for name, body in bodies.items())
    return "class Laby:\n    def move(self):\n        return 1\n\n" + "\n".join(methods)


SKELETON = code(solved=())


def notebook(source, markdown=""):
    cells = [
        {"cell_type": "code", "source": source, "metadata": {}, "outputs": [], "execution_count": None},
        {"cell_type": "markdown", "source": markdown, "metadata": {}},
    ]
    return json.dumps({"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4})


def zipped(files, method=zipfile.ZIP_DEFLATED):
    """A dict among the contents is a zip in turn."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for path, content in files.items():
            archive.writestr(path, zipped(content) if isinstance(content, dict) else content)
    return buffer.getvalue()


def as_zip(folder, files):
    (folder / "download.zip").write_bytes(files if isinstance(files, bytes) else zipped(files))
    return folder / "download.zip"


def as_folder(folder, files):
    for path, content in files.items():
        file = folder / "download" / path
        (file if path.endswith("/") else file.parent).mkdir(parents=True, exist_ok=True)
        if not path.endswith("/"):
            data = zipped(content) if isinstance(content, dict) else content
            file.write_bytes(data if isinstance(data, bytes) else data.encode())
    return folder / "download"


def read(source, **options):
    return read_download(source, SOUGHT, [platform.download for platform in learning_platforms()], **options)


def graded(download):
    """By key: the name, and the tag of the program that is graded."""
    return {s.key: (s.student, tag_of(s)) for s in download.submissions}


def tag_of(submission):
    return submission.program and submission.program.source.partition("return '")[2].partition("'")[0]


def said(holder):
    return " ".join(Texts("en").say(problem) for problem in holder.problems)
