"""The one file, put together."""

import base64
import gzip
import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from grader.core.errors import UsageError
from grader.core.install.package import WEB
from grader.core.message import Message
from grader.course.loading import Course
from grader.host.files import write_atomically
from grader.reports import stepper
from grader.reports.script_hash import script_hash
from grader.reports.wording import Wording
from grader.teacher.material.selection import Selection
from grader.teacher.material.workbench import archives, content
from grader.teacher.material.workbench.compiling import Compiler
from grader.teacher.material.workbench.scorm import is_package, scorm_package
from grader.teacher.material.workbench.tools import Tools

_PAGE = WEB / "workbench"
_STYLES = [
    WEB / "feedback" / "feedback.css",
    *stepper.STYLES,
    _PAGE / "page.css",
    _PAGE / "layouts.css",
    _PAGE / "keeping.css",
]
_NOT_ASCII = re.compile(r"[^\0-\x7f]")
_PIECE = 3 << 13
_MARK = 'name="generator" content="grader workbench"'


def write_workbench(
    path: Path,
    course: Course,
    only: Sequence[str] = (),
    lang: str = "en",
    given: Sequence[str] = (),
    progress: Callable[[str], None] = lambda text: None,
) -> None:
    """It replaces an earlier workbench, and no other file."""
    is_zip = path.suffix.lower() == ".zip"
    if path.suffix.lower() not in (".html", ".htm", ".zip") or path.is_dir():
        raise UsageError(Message("workbench.build.not_html", path=str(path)))
    if path.exists() and path.stat().st_size:
        with path.open("rb") as file:
            if not (is_package(path) if is_zip else _MARK.encode() in file.read(1000)):
                raise UsageError(Message("workbench.build.in_the_way", path=str(path)))
    write_atomically(path, (workbench_package if is_zip else workbench_html)(course, only, given, lang, progress))


def workbench_package(
    course: Course, only: Sequence[str], given: Sequence[str], lang: str, progress: Callable[[str], None]
) -> bytes:
    """For a platform, as SCORM."""
    html = workbench_html(course, only, given, lang, progress)
    return scorm_package(html, Selection.of(course, only, given).title(lang))


def workbench_html(
    course: Course,
    only: Sequence[str] = (),
    given: Sequence[str] = (),
    lang: str = "en",
    progress: Callable[[str], None] = lambda text: None,
) -> str:
    selection, words = Selection.of(course, only, given), Wording(course, lang)
    archives.refuse_other_libraries(course)
    compiler = Compiler(Tools(lambda message: progress(words.say(message))))
    progress(words("workbench.build.building"))
    packed = archives.runtime(compiler, selection) | archives.course_code(compiler, selection, lang)
    packed["script"] = gzip.compress(compiler.bundle("worker").encode(), mtime=0)

    make_parts = course.hook("workbench_parts")
    parts: dict[str, Any] = make_parts(course, selection.counted, words) if make_parts else {}
    script = _inline(_joined([*stepper.SCRIPTS, *parts.get("scripts", ())]) + f"\n{{{compiler.bundle('page')}}}")
    environment = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined, trim_blocks=True)
    environment.policies["json.dumps_kwargs"] = {}  # the files keep their order
    page = environment.from_string((_PAGE / "page.html").read_text("utf-8")).render(
        content.to_read(selection, words, parts.get("widgets", {})),
        t=words,
        mark=Markup(_MARK),
        playground=parts.get("playground"),
        style=Markup(_joined([*_STYLES, *parts.get("styles", ())])),
        script=Markup(script),
        script_hash=script_hash(script),
        archives={name: _pieces(data) for name, data in packed.items()},
    )
    return _in_ascii(page)


def _pieces(data: bytes) -> list[Markup]:
    """A browser's parser keeps a buffer of several times the longest text that it met."""
    return [Markup(base64.b64encode(data[at : at + _PIECE]).decode()) for at in range(0, len(data), _PIECE)]


def _joined(paths: Iterable[Path]) -> str:
    return "\n".join(path.read_text("utf-8") for path in dict.fromkeys(paths))


def _inline(script: str) -> str:
    """As it will stand in the page. Nothing in it may end its element."""
    return re.sub(r"<(?=/script|!--)", r"\\x3c", _script_in_ascii(script), flags=re.IGNORECASE)


def _script_in_ascii(script: str) -> str:
    return _NOT_ASCII.sub(lambda found: json.dumps(found[0])[1:-1], script)


def _in_ascii(page: str) -> str:
    """Some platforms serve every page as Latin-1. The script would then not match its hash, and nothing would run."""
    parts = re.split(r"(<script\b.*?</script>|<style\b.*?</style>)", page, flags=re.DOTALL)
    for position, part in enumerate(parts):
        if part.startswith("<script"):
            parts[position] = _script_in_ascii(part)
        elif part.startswith("<style"):
            parts[position] = _NOT_ASCII.sub(lambda found: f"\\{ord(found[0]):x} ", part)
    return "".join(parts).encode("ascii", "xmlcharrefreplace").decode()
