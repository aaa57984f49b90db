"""The object that a course's exercises are methods of."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol

from grader.core.call import Answer, Call, Case
from grader.core.message import Message
from grader.core.result import Finding, Picture
from grader.course.evidence import Code, Suspect


class Task(Protocol):
    """What a subject knows of an exercise."""

    name: str
    result: str


class Subject:
    """How to build the object, read it back, shrink it, replay it and draw it. This base class has no object.

    A course makes one instance of a subclass in one of its checks files.
    """

    class_name = ""
    variable = ""  # the keyword of a Call that holds the object, and the object's name in a replay
    attributes: Sequence[str] = ()  # what students reach through `self`, beside the methods
    given: Sequence[str] = ()  # the methods that students get ready-made
    tabled: Sequence[str] = ()  # the exercises whose right answers are known without the reference
    guest: Path | None = None  # a package that takes the place of `sandbox/guest/subject.py`

    def packed(self, call: Call) -> Any:
        """The call's state as plain data, for the guest's `prepared`."""
        return None

    def read_back(self, call: Call, state: Any) -> Mapping[str, Any]:
        """The answer's state, from what the guest reported. A student can forge that; raise ValueError then."""
        return {}

    def can_follow(self, before: Call, call: Call) -> bool:
        """Whether `call` can use the object of the call before it."""
        return False

    def plainer(self, case: Case) -> Iterable[Case]:
        """Simpler cases to try after a failure, whose `expected` still holds."""
        return ()

    def fits_title(self, check: str, call: Call) -> bool:
        """Whether the title of the check of this name is still true of a simpler call."""
        return True

    def right_answers(self, names: Collection[str], cases: Iterable[Case]) -> str:
        """For `tabled` exercises: the source of a class whose methods answer rightly in these cases.

        Asked about any other, they raise an exception named `NotInTable`.
        """
        raise NotImplementedError

    def set_up(self, call: Call, before: Call | None) -> Iterable[str]:
        """Lines of Python that make the object, or change the one that the call `before` had."""
        return ()

    def is_changed(self, call: Call, answer: Answer) -> bool:
        return False

    def pictures(self, call: Call) -> Sequence[Picture]:
        """For a finding that drew nothing itself."""
        return ()

    def pictured_in(self, finding: Finding, read: Sequence[tuple[Case, Answer]]) -> tuple[Case, Answer] | None:
        """Of all the calls that a sample's rule read, those to replay."""
        return None

    def suspects(self, code: Code) -> Iterable[Suspect]:
        """Slips that are common in this course, each with its cure. The slip search tries them too."""
        return ()

    def cause(self, exercise: Task, call: Call, passes: Callable[[Call], bool]) -> Message | None:
        """What in the object's state made the call fail, found by trying other calls."""
        return None

    def described(self, call: Call | None) -> Mapping[str, Any]:
        """What a finding's JSON says about the object."""
        return {}


NO_OBJECT = Subject()
