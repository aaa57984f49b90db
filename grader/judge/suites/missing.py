"""Stands for what the code did not give while the test files were imported. It costs only the tests that use it."""

from copy import copy
from typing import TYPE_CHECKING, Any, NoReturn

from grader.sandbox.guest.crossing.mirrors import SPECIAL
from grader.sandbox.test_runs import COLLECTING, Failure

if TYPE_CHECKING:
    from grader.judge.suites.conversation import Conversation


class Missing:
    def __init__(self, failure: Failure, conversation: "Conversation") -> None:
        self._failure, self._conversation = failure, conversation

    def fail(self) -> NoReturn:
        self._conversation.fail(copy(self._failure))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._conversation.suite.attributes:
            raise AttributeError(name)
        return _used(self)

    def __bool__(self) -> bool:
        return _used(self) is self

    def __iter__(self) -> Any:
        return iter([_used(self)])


def _used(self: Missing, /, *args: Any, **keywords: Any) -> Missing:
    if self._conversation.report.key != COLLECTING:
        self.fail()
    return self


for _name in {*SPECIAL, "__instancecheck__"} - {*vars(Missing), "__hash__", "__repr__", "__str__", "__format__"}:
    setattr(Missing, _name, _used)
