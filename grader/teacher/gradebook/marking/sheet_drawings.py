"""Carries pictures, shapes and charts over to an edited workbook as they are. openpyxl would drop or redraw them."""

import io
import posixpath
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.packaging.manifest import Manifest, Override
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.reader.workbook import WorkbookParser
from openpyxl.xml.constants import ARC_CONTENT_TYPES, ARC_WORKBOOK
from openpyxl.xml.functions import fromstring, tostring

from grader.teacher.gradebook.marking.spreadsheets import saved

_KEPT = "kept-"  # so that no part takes a name that openpyxl gives


class _NoCharts(list[object]):
    """Makes openpyxl give its tab an empty drawing, which is then filled."""

    def __bool__(self) -> bool:
        return True


def saved_with_drawings(book: Any, original: bytes) -> bytes:
    """`book` was loaded from `original`. Raises ValueError where a picture would be lost all the same."""
    old = ZipFile(io.BytesIO(original))
    drawings = {sheet: part for sheet, part in _drawings(old).items() if book[sheet] in book.worksheets}
    for sheet in drawings:
        book[sheet]._charts, book[sheet]._images = _NoCharts(), []
    content, media = saved(book), [name for name in old.namelist() if name.startswith("xl/media/") and name[-1] != "/"]
    if not drawings and not media:
        return content
    parts = _Parts(old, ZipFile(io.BytesIO(content)))
    for sheet, part in drawings.items():
        parts.copy(part, book[sheet]._drawing.path.lstrip("/"))
    if lost := [name for name in media if name not in parts.copied]:
        raise ValueError(lost[0])
    return parts.packed()


def _drawings(archive: ZipFile) -> dict[str, str]:
    """Each tab's drawing, by the tab's name."""
    parser: Any = WorkbookParser(archive, ARC_WORKBOOK)
    parser.parse()
    return {
        sheet.name: link.target
        for sheet, part in parser.find_sheets()
        for link in _links(archive, part.target)
        if link.Type == SpreadsheetDrawing._rel_type  # type: ignore[attr-defined]
    }


def _links(archive: ZipFile, part: str) -> Any:
    return get_dependents(archive, _links_file(part)) if _links_file(part) in archive.namelist() else []


def _links_file(part: str) -> str:
    return str(get_rels_path(part))  # type: ignore[no-untyped-call]


class _Parts:
    def __init__(self, old: ZipFile, new: ZipFile) -> None:
        self._old, self._files = old, {name: new.read(name) for name in new.namelist()}
        self._old_types, self._types = (_content_types(archive) for archive in (old, new))
        self.copied: dict[str, str] = {}

    def copy(self, part: str, name: str) -> None:
        """With all that it links to."""
        self.copied[part], self._files[name] = name, self._old.read(part)
        links = _links(self._old, part)
        for link in (link for link in links if link.TargetMode != "External" and link.target in self._old.NameToInfo):
            if link.target not in self.copied:
                folder, file = posixpath.split(link.target)
                self.copy(link.target, own := f"{folder}/{_KEPT}{file.removeprefix(_KEPT)}")
                self._types.Override.append(Override(f"/{own}", self._type_of(link.target)))
            link.Target = f"/{self.copied[link.target]}"
        if links:
            self._files[_links_file(name)] = tostring(links.to_tree())

    def packed(self) -> bytes:
        target = io.BytesIO()
        with ZipFile(target, "w", ZIP_DEFLATED) as archive:
            for name, content in (self._files | {ARC_CONTENT_TYPES: tostring(self._types.to_tree())}).items():
                archive.writestr(name, content)
        return target.getvalue()

    def _type_of(self, part: str) -> str:
        named = (kind for kind in self._old_types.Override if kind.PartName == f"/{part}")
        by_ending = (kind for kind in self._old_types.Default if part.lower().endswith(f".{kind.Extension.lower()}"))
        return str([*named, *by_ending][0].ContentType)


def _content_types(archive: ZipFile) -> Any:
    return Manifest.from_tree(fromstring(archive.read(ARC_CONTENT_TYPES)))  # type: ignore[arg-type]
