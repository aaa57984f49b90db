"""The folder that is served: one results folder, or one that holds a results folder for each assignment."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from itertools import filterfalse
from pathlib import Path
from threading import RLock
from typing import Any

from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import NotFound

from grader.core.errors import UsageError
from grader.core.message import Message
from grader.course.loading import load_course
from grader.intake.folders.names import is_code
from grader.teacher.gradebook.stored import record
from grader.teacher.pages.site import Pages
from grader.teacher.results.results_folder import ResultsFolder
from grader.teacher.server import dropped
from grader.teacher.server.jobs import Jobs
from grader.teacher.server.settings_form import RULES

_COURSES, _DELETED = "courses", ".deleted"
_LONGEST_NAME = 60


@dataclass
class Assignment:
    name: str
    folder: ResultsFolder
    last_demand: object = None  # that grading was tried for
    publishing: ExitStack = field(default_factory=ExitStack)
    _pages: Pages | None = None

    @property
    def grading(self) -> str:
        """The place of its job."""
        return f"grading/{self.name}"

    def pages(self) -> Pages:
        book, pages = self.folder.book(), self._pages
        if pages is None or pages.book is not book:
            pages = self._pages = Pages(book, self.folder.words, live=True)
        return pages


class ServedFolder(ExitStack):
    """On leaving it, every folder's files are brought up to date."""

    def __init__(self, root: Path, lang: str | None = None, cores: int | None = None) -> None:
        super().__init__()
        self.root, self.lang, self.cores = root.resolve(), lang, cores
        self.is_single, self.courses_home = _holds_results(self.root), self.root / _COURSES
        self.jobs = Jobs()
        self._opened: dict[str, Assignment] = {}
        self._lock = RLock()

    def folders(self) -> dict[str, Path]:
        """By name, the one last worked on first."""
        found = [self.root] if self.is_single else filter(_holds_results, _folders_in(self.root))
        return {path.name: path for path in sorted(found, key=lambda path: -(path / record.FOLDER).stat().st_mtime)}

    def assignment(self, name: str) -> Assignment:
        with self._lock:
            if (path := self.folders().get(name)) is None:
                raise NotFound
            return self._opened.get(name) or self._open(path)

    def begin(self, title: str, course: str, lang: str) -> Assignment:
        """A new assignment, with the scale and the rules of the last one."""
        path = self.root / dropped.file_name(title.strip(". ")[:_LONGEST_NAME])
        with self._lock:
            if self.is_single or path.exists() or path.name.casefold() == _COURSES:
                raise UsageError(Message("open.name_taken", name=path.name))
            settings = self._last_settings(RULES) | {"title": title, "language": lang}
            if self.course_folder(course):
                settings["course"] = f"../{_COURSES}/{course}"
            (path / record.FOLDER).mkdir(parents=True)
            assignment = self._open(path)
            assignment.folder.change_settings(settings)
            return assignment

    def delete(self, assignment: Assignment) -> None:
        """Its folder is renamed first, so that it is gone whole or not at all."""
        with self._lock:
            if self.jobs.running(assignment.grading):
                raise UsageError(Message("open.busy"))
            with suppress(UsageError):  # what is wrong with its files no longer matters
                assignment.publishing.close()
            del self._opened[assignment.name]
            shutil.rmtree(self.root / _DELETED, ignore_errors=True)
            shutil.rmtree(assignment.folder.out.rename(self.root / _DELETED), ignore_errors=True)
            for place in (assignment.grading, f"oral/{assignment.name}"):
                self.jobs.forget(place)

    def courses(self) -> list[str]:
        return sorted(path.name for path in _folders_in(self.root / _COURSES) if not path.name.startswith("."))

    def course_folder(self, name: str) -> Path | None:
        """No name stands for the built-in course, or for that of the one results folder that is served."""
        if not name:
            return self.assignment(self.root.name).folder.course.folder if self.is_single else None
        if name not in self.courses():
            raise NotFound
        return self.root / _COURSES / name

    def last_course(self) -> str:
        name = Path(self._last_settings(["course"]).get("course", "")).name
        return name if name in self.courses() else ""

    def add_course(self, files: Sequence[FileStorage]) -> str:
        """A copy of the teacher's course folder. It replaces one of the same name, if it can be loaded."""
        inbox = self.root / _COURSES / ".new"
        if not files or len({str(file.filename).partition("/")[0] for file in files}) > 1:
            raise UsageError(Message("open.one_folder"))
        try:
            shutil.rmtree(inbox, ignore_errors=True)
            (new,) = dropped.saved(files, inbox)
            load_course(new)
            with self.changing(target := self.courses_home / new.name):
                shutil.rmtree(target, ignore_errors=True)
                new.replace(target)
            return target.name
        finally:
            shutil.rmtree(inbox, ignore_errors=True)

    @contextmanager
    def changing(self, course: Path) -> Iterator[None]:
        """An exercise that a course gains must not count in the assignments that have been graded without it."""
        with self._lock:
            before = {name: self._counted(name, course) for name in self.folders()}
            if any(names and self.jobs.running(self.assignment(name).grading) for name, names in before.items()):
                raise UsageError(Message("open.busy"))
            yield
            self.close()  # an open assignment would keep to the course as it was
            self._opened.clear()
            for name in filter(before.get, before):
                with suppress(UsageError):  # what is wrong there is said on its own page
                    folder = self.assignment(name).folder
                    now = [task.name for task in folder.plan.tasks if task.is_proof or not task.by_hand]
                    if 0 < len(kept := [before[name][task] for task in now if task in before[name]]) < len(now):
                        folder.change_settings({"exercises": kept})

    def _counted(self, name: str, course: Path) -> dict[str, str]:
        """The tasks of a graded assignment of this course, each as a setting names it."""
        with suppress(UsageError):
            folder = self.assignment(name).folder
            if folder.course.folder == course.resolve() and folder.book().entries:
                tasks = (task for task in folder.book().tasks if task.is_proof or not task.by_hand)
                return {task.name: task.name if task.is_proof else f"exercise:{task.name}" for task in tasks}
        return {}

    def _last_settings(self, keys: Iterable[str]) -> dict[str, Any]:
        if path := next(iter(self.folders().values()), None):
            with suppress(UsageError):  # what is wrong there is said on its own page
                last = ResultsFolder(path)
                return {key: value for key in keys if (value := last.setting(key)) is not None}
        return {}

    def _open(self, path: Path) -> Assignment:
        assignment = self._opened[path.name] = Assignment(path.name, ResultsFolder(path))
        self.enter_context(assignment.publishing).enter_context(assignment.folder.publishing_in_background())
        return assignment


def looks_like_a_download(folder: Path) -> bool:
    """There, a student's folder could pass for an assignment, and its settings could name code to run."""
    places = [] if _holds_results(folder) else [folder, *filterfalse(_holds_results, _folders_in(folder))]
    return any(is_code(path.name) for place in places for path in place.glob("*"))


def _holds_results(folder: Path) -> bool:
    return (folder / record.FOLDER).is_dir()


def _folders_in(folder: Path) -> list[Path]:
    """A link might lead out of what is served."""
    return [path for path in folder.glob("*") if path.is_dir() and not path.is_symlink() and path.name != _DELETED]
