"""How far a program has got, from its text alone. It is never run, and need not be valid Python."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from grader.core.program import Program
from grader.core.source import Index
from grader.intake.folders.limits import MB, Refused
from grader.intake.folders.sought import Sought
from grader.intake.folders.tree import Node

_PROSE = re.compile(r"#[^\n]*|[rR]?\"\"\".*?\"\"\"|[rR]?'''.*?'''", re.DOTALL)
_HEAD = re.compile(r"\)(?:->[^:]{0,200})?:")
_STUB = re.compile(r"(raiseNotImplementedError[^\n]*|pass|\.\.\.)?")


@dataclass(frozen=True)
class Work:
    bodies: dict[str, int]  # a hash for each function that is more than a stub
    started: frozenset[str]  # the exercises among them
    is_the_courses: bool  # the file itself defines the course's class, or else one of its functions
    adds: bool  # the file itself has begun an exercise, and not only what it imports

    def differs_from(self, other: "Work") -> bool:
        """Whether `other` lacks some of this work, or has it otherwise."""
        compared = self.started | (self.bodies.keys() & other.bodies.keys())
        return bool(self.started) and any(self.bodies[name] != other.bodies.get(name) for name in compared)


def work_in(program: Program, sought: Sought) -> Work:
    index = Index(program.source)
    own = dict(_begun(index, sought))
    bodies = {name: body for module in program.modules.values() for name, body in _begun(Index(module), sought)} | own
    is_the_courses = sought.is_defined_in({definition.name for definition in index.definitions})
    return Work(bodies, sought.exercises.intersection(bodies), is_the_courses, not sought.exercises.isdisjoint(own))


def is_course_file(node: Node, sought: Sought) -> bool:
    """A glance, for telling a class's folder from a student's."""
    with suppress(Refused):
        if sought.is_code(node.name) and node.size <= MB:
            data = node.read()
            return sought.is_defined_in(
                {
                    name
                    for name in (sought.class_name, *sought.exercises)
                    if name and any(f"{kind} {name}".encode() in data for kind in ("class", "def"))
                }
            )
    return False


def _begun(index: Index, sought: Sought) -> Iterator[tuple[str, int]]:
    """A class that is an exercise is begun once one of its methods is."""
    for definition in index.definitions:
        if not definition.is_class and not definition.is_local:
            lines = ("".join(line.split()) for line in _PROSE.sub("", index.text(definition)).split("\n"))
            body = _HEAD.split("\n".join(filter(None, lines)), maxsplit=1)[-1].strip()
            if not _STUB.fullmatch(body):
                yield definition.name, hash(body)
                if definition.parent and definition.parent.name in sought.exercises:
                    yield definition.parent.name, 0
