"""All that the page's worker runs, as gzipped archives."""

import ast
import gzip
import importlib.util
import pickle
import re
import sys
import zlib
from collections.abc import Iterable
from importlib import metadata
from pathlib import Path, PurePosixPath

from grader.core.digest import digest_of_files
from grader.core.errors import UsageError
from grader.core.formats.decoding import text_of
from grader.core.install.package import PACKAGE, built_in_course
from grader.core.message import Message
from grader.core.options import HOME_SEED
from grader.core.source import parsed
from grader.course.exercise import Exercise
from grader.course.folder.edition import OWN_COURSE
from grader.course.loading import Course
from grader.course.tested.suites import Tested
from grader.host.cases.case_bank import CaseBank
from grader.judge.asking.case_set import families
from grader.reports.pages.rendering import template_modules
from grader.teacher.material.selection import Selection
from grader.teacher.material.student_package import Files, package_files, within
from grader.teacher.material.workbench.compiling import Compiler, unzipped, zipped

LIBRARIES = ("charset_normalizer", "jinja2", "markupsafe", "networkx")
_FOR_TESTS = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
_OF = {"_pytest": "pytest", "py": "pytest"}  # the distribution, where it has another name
_UNUSED = re.compile(r"(^|/)tests/|^(lexers|styles)/(?!(__init__|_mapping|python|diff|default)\.py)")
_STDLIB = "lib/python314.zip"
_BYTECODE_TAG = "cpython-314"
_PYTHONS_CONSOLE = re.compile(r"_pyrepl/(?!__init__|pager|utils|types|trace)")  # but for what doctest and help need
_NOT_IN_THE_SANDBOX = ("ctypes", "turtle", "antigravity")


def runtime(compiler: Compiler, selection: Selection) -> Files:
    """Python and the libraries. They are the same for every course, but that only one with tests has pytest."""
    recipe = digest_of_files([Path(__file__)])
    has_tests = not selection.course.is_exam and any(isinstance(one, Tested) for one in selection.shown)
    names = LIBRARIES + _FOR_TESTS * has_tests

    def stdlib() -> bytes:
        files = unzipped((compiler.pyodide / "python_stdlib.zip").read_bytes())
        wanted = {name: data for name, data in files.items() if not name.startswith(_NOT_IN_THE_SANDBOX)}
        wanted = {name: data for name, data in wanted.items() if not _PYTHONS_CONSOLE.match(name)}
        return _importable(compiler, _STDLIB, wanted)

    def libraries() -> bytes:
        files = {name: data for library in names for name, data in _library(library).items()}
        return _importable(compiler, "libraries.zip", files)

    return {
        "python": compiler.cached(lambda: _packed(compiler.metered_python()), "python"),
        "stdlib": compiler.cached(stdlib, "stdlib", recipe),
        "libraries": compiler.cached(libraries, recipe, *(metadata.version(_OF.get(name, name)) for name in names)),
    }


def course_code(compiler: Compiler, selection: Selection, lang: str) -> Files:
    """For the judge, the package that a handout has and the cases; and the guest's code."""
    course = selection.course
    guest = _sources(PACKAGE / "sandbox" / "guest")
    guest |= within("browser", _sources(PACKAGE / "student" / "workbench" / "guest"))
    if course.guest:
        guest |= within("subject", _sources(course.guest))
    guest, engine = within("_sandbox", guest), within("grader", package_files(course, selection.only, lang))
    templates = template_modules("part.html", "parts.html")
    engine |= {f"templates/{name}": source.encode() for name, source in templates.items()}
    imported = [name for name in engine if name.endswith(".py") and not name.startswith(f"grader/{OWN_COURSE.name}/")]
    sources = {name: engine[name] for name in imported} | guest
    home = built_in_course()
    of_a_course = ("_sandbox/subject/", *([f"grader/{home.name}/"] if home else []))
    own = {name: sources.pop(name) for name in list(sources) if name.startswith(of_a_course)}
    bytecode = compiler.bytecode(sources, optimize=0)  # the same for all courses
    bytecode |= compiler.bytecode(own, optimize=0)
    for name in imported:
        if name in own:  # a course's files are read too
            path = PurePosixPath(name)
            engine[f"{path.parent}/__pycache__/{path.stem}.{_BYTECODE_TAG}.pyc"] = bytecode[name]
        else:
            del engine[name]
            engine[f"{name}c"] = bytecode[name]
    guest = {f"{name}c": bytecode[name] for name in guest}
    return {
        "engine": _packed(zipped(engine | ({} if course.is_exam else _drawn_cases(course, selection.shown)))),
        "guest": _packed(zipped(guest)),
    }


def refuse_other_libraries(course: Course) -> None:
    """What a teacher's checks and tests import at their top must be in the page."""
    if course.is_exam:
        return
    known = {*sys.stdlib_module_names, *LIBRARIES, "grader", "hypothesis"}.difference(_NOT_IN_THE_SANDBOX)
    for path in course.files("checks"):
        for node in parsed(text_of(path.read_bytes())).body:
            names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
            for name in [node.module or ""] if isinstance(node, ast.ImportFrom) else names:
                if name.partition(".")[0] not in known:
                    raise UsageError(Message("workbench.build.no_library", file=path.name, module=name))
    outline = course.parts[-1].tested
    for suite in (suite for suite in outline.suites if not suite.is_secret) if outline else ():
        known |= {"pytest", *suite.modules, *(PurePosixPath(name).parts[0].removesuffix(".py") for name in suite.files)}
        for file, data in suite.files.items():
            for name in re.findall(rb"(?m)^(?:import|from) (\w+)", data * file.endswith(".py")):
                if name.decode() not in known:
                    raise UsageError(Message("workbench.build.no_library", file=file, module=name.decode()))
        for file, _, name in (key.partition("::") for key, examples in suite.drawn.items() if not examples):
            raise UsageError(Message("suite.not_in_a_browser", file=file, name=name))


def _drawn_cases(course: Course, exercises: Iterable[Exercise]) -> Files:
    """What `student.workbench.cases` reads. An exercise that does not count is examined when its caller fails."""
    files, cases = {}, CaseBank(course, HOME_SEED)
    for exercise in (*course.given, *exercises):
        drawn = cases[exercise]
        secret = {
            family: [] if family.from_reference else asked for family, asked in drawn.secret.items()
        }  # as at home
        parts = [[part[family] for family in families(exercise)] for part in (drawn.public, secret)]
        files[f"cases/{exercise.name}.pickle"] = zlib.compress(pickle.dumps(parts, protocol=5))
    return files


def _importable(compiler: Compiler, place: str, files: Files) -> bytes:
    """A zip file to import from, with bytecode alone and no docstrings. It stays in memory, so it is compressed."""
    sources = {name: data for name, data in files.items() if name.endswith(".py")}
    bytecode = compiler.bytecode(within(place, sources), optimize=2)
    return _packed(zipped({name.removeprefix(f"{place}/") + "c": data for name, data in bytecode.items()}, True))


def _library(name: str) -> Files:
    spec = importlib.util.find_spec(name)
    assert spec and spec.origin
    if not spec.submodule_search_locations:
        return {f"{name}.py": Path(spec.origin).read_bytes()}
    files = _sources(Path(spec.origin).parent)
    return within(name, {path: data for path, data in files.items() if not _UNUSED.search(path)})


def _sources(folder: Path) -> Files:
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*.py")}


def _packed(data: bytes) -> bytes:
    return gzip.compress(data, compresslevel=6, mtime=0)
