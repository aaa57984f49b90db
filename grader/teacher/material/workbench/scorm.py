"""The workbench as a SCORM 1.2 package. The page itself finds the platform."""

import io
import zipfile
from pathlib import Path
from string import Template
from xml.sax.saxutils import escape

from grader.teacher.material.student_package import template

_MANIFEST, _MARK = "imsmanifest.xml", b'identifier="grader-workbench"'
_LONGEST_TITLE = 200


def scorm_package(html: str, title: str) -> bytes:
    """Its identifiers never change, so a platform keeps the students' work when the package is replaced."""
    files = {
        _MANIFEST: Template(template(_MANIFEST)).substitute(title=escape(title[:_LONGEST_TITLE])),
        "index.html": html.replace("<title>", '<meta name="scorm">\n<title>', 1),
    }
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            archive.writestr(entry, text, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def is_package(path: Path) -> bool:
    """Whether it is one that was written here."""
    if not zipfile.is_zipfile(path):
        return False
    with zipfile.ZipFile(path) as archive:
        return _MANIFEST in archive.namelist() and _MARK in archive.read(_MANIFEST)
