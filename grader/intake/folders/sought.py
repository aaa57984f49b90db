"""How the course's file is known among a student's: by its name, its class and its exercises."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePosixPath

from grader.core.texts import LANGUAGES
from grader.course.loading import Course
from grader.intake.folders import names


@dataclass(frozen=True)
class Sought:
    file: str  # as it was handed out
    exercises: frozenset[str]
    class_name: str = ""  # of the object that exercises are methods of
    topics: tuple[str, ...] = ()  # words that an assignment's title may hold
    course: Course | None = field(default=None, compare=False)

    @classmethod
    def of(cls, course: Course) -> "Sought":
        exercises = frozenset(exercise.name for exercise in course.exercises)
        topics = course.subject.class_name, course.subject.variable, *map(course.title, LANGUAGES)
        return cls(course.file, exercises, course.subject.class_name, tuple(filter(None, topics)), course)

    @cached_property
    def stem(self) -> str:
        return PurePosixPath(self.file).stem.lower()

    def is_code(self, name: str) -> bool:
        return names.is_code(name) or (name.lower().endswith(".txt") and self._is_numbered(name))

    def is_named(self, name: str) -> bool:
        """The name that was handed out, perhaps numbered."""
        return self.is_code(name) and (self._is_numbered(name) or self.is_beside(name))

    def is_beside(self, name: str) -> bool:
        """Another of the course's files, where it has several."""
        return bool(self.course and name.lower() in (file.lower() for file in self.course.student_files[1:]))

    def is_handout(self, name: str) -> bool:
        return names.is_handout(name.lower().removeprefix(self.stem).lstrip(" _-"))

    def is_title(self, title: str) -> bool:
        return any(word.casefold() in title.casefold() for word in (self.stem, *self.topics))

    def version(self, path: str) -> tuple[int, ...]:
        return names.version(path, self.stem)

    def is_defined_in(self, defined: set[str]) -> bool:
        """Whether a file that defines these names is the course's."""
        return self.class_name in defined or bool(self.exercises & defined and not self.class_name)

    def _is_numbered(self, name: str) -> bool:
        return bool(re.fullmatch(rf"{re.escape(self.stem)}[\W\d_v]*", names.stem(name).lower()))
