"""Photos and documents among a student's files, copied to where the teacher's pages can show them."""

import html
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from grader.core.digest import digest
from grader.core.message import Message
from grader.host.files import write_atomically
from grader.intake.folders import limits, names
from grader.intake.folders.files import File, StudentFiles
from grader.intake.folders.limits import Refused
from grader.intake.folders.model import Attachment
from grader.intake.folders.tree import Node, open_zip

_UNKNOWN = "application/octet-stream"
# By content alone: a copy that ended in .html or .svg would run when it is clicked.
_KINDS = (
    (rb"\x89PNG", "png", "image/png"),
    (rb"\xff\xd8\xff", "jpg", "image/jpeg"),
    (rb"GIF8", "gif", "image/gif"),
    (rb"RIFF....WEBP", "webp", "image/webp"),
    (rb"\s*%PDF-", "pdf", "application/pdf"),
    (rb"....ftyp(hei|mif)", "heic", _UNKNOWN),
    (rb"II\*\0|MM\0\*", "tif", _UNKNOWN),
    (rb"\{\\rtf", "rtf", _UNKNOWN),
)
_FEWEST_WORDS = 20
_OFFICE = {"word/document.xml": "docx", "content.xml": "odt"}
_DOCUMENT = re.compile(
    r"\.(png|jpe?g|jfif|gif|webp|hei[cf]|avif|tiff?|bmp|pdf|docx?|odt|rtf|pages|pptx?|tex|one|goodnotes|xopp)$",
    re.IGNORECASE,
)


def attachments(files: StudentFiles, unread: Iterable[File], folder: Path | None) -> Iterator[Attachment]:
    """Without a `folder`, nothing is copied."""
    found = [file for file in unread if not names.is_paperwork(file.name) and _is_document(file)]
    if len(found) > limits.STUDENT_ATTACHMENTS:
        files.problems.append(Message("download.many_attachments", limit=limits.STUDENT_ATTACHMENTS))
    for file in found[: limits.STUDENT_ATTACHMENTS]:
        if data := files.read(file, limits.ATTACHMENT_BYTES):
            yield from _kept(file.path, data, folder)


def prose(path: str, text: str, folder: Path | None) -> Iterator[Attachment]:
    """A text with no proof under a heading, if it is more than a remark."""
    if len(re.findall(r"[^\W\d]{2,}", text[:10_000])) >= _FEWEST_WORDS and not names.is_paperwork(
        path.rpartition("/")[2]
    ):
        data = text.encode("utf-8", "replace")
        yield Attachment(path, _copied(data, "txt", folder), _UNKNOWN, text.strip()[: limits.OFFICE_TEXT_LENGTH])


def _copied(data: bytes, ending: str, folder: Path | None) -> str:
    stored = f"{digest(data)}.{ending}"
    if folder and not (folder / stored).exists():
        write_atomically(folder / stored, data)
    return stored


def _is_document(file: File) -> bool:
    with suppress(Refused):
        return bool(_DOCUMENT.search(file.name) or _kind(file.node.read(16)))
    return False


def _kind(data: bytes) -> tuple[str, str] | None:
    return next(((ending, media) for sign, ending, media in _KINDS if re.match(sign, data[:16], re.DOTALL)), None)


def _kept(path: str, data: bytes, folder: Path | None, is_inside: bool = False) -> Iterator[Attachment]:
    ending, media_type = _kind(data) or ("bin", _UNKNOWN)
    text, pictures = "", []
    if data.startswith(b"PK") and not is_inside:
        with suppress(Refused):
            members = dict(_members(open_zip(io.BytesIO(data))))
            if main := next((name for name in _OFFICE if name in members), None):
                ending, text = _OFFICE[main], _office_text(members[main].read(limits.OFFICE_TEXT_BYTES))
                inside = [node for name, node in members.items() if name.startswith(("word/media/", "Pictures/"))]
                pictures = _within(inside[: limits.STUDENT_ATTACHMENTS], len(data) * 2)
    yield Attachment(path, _copied(data, ending, folder), media_type, text)
    for name, picture in pictures:
        yield from _kept(f"{path}/{name}", picture, folder, is_inside=True)


def _members(nodes: Iterable[Node], depth: int = 2) -> Iterator[tuple[str, Node]]:
    for node in nodes:
        if not node.is_folder:
            yield node.name, node
        elif depth:
            yield from ((f"{node.name}/{name}", member) for name, member in _members(node.children(), depth - 1))


def _within(nodes: Iterable[Node], room: int) -> list[tuple[str, bytes]]:
    """Photos hardly shrink in a zip, so what unpacks to much more than the document is none."""
    fitting = [(node.name, node.read(node.size)) for node in nodes if (room := room - node.size) >= 0]
    return [(name, data) for name, data in fitting if _kind(data)]


def _office_text(xml: bytes) -> str:
    lines = re.sub(r"</(w:p|text:[ph])>|<(w:br|text:line-break)/>", "\n", xml.decode("utf-8", "replace"))
    return html.unescape(re.sub(r"<[^<>]*>", "", lines)).strip()[: limits.OFFICE_TEXT_LENGTH]
