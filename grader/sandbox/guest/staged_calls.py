"""A call that needs more than arguments: an object from an earlier call, typed lines, files, or a closer watch."""

import builtins
import dis
import io
import operator
import sys
from contextlib import ExitStack
from types import CodeType, FunctionType, TracebackType
from typing import Any

from .compiling import WHOLE_PROGRAM
from .environment import disk
from .environment.output import screen
from .errors import module_of
from .loading import Loaded
from .watching import restrictions
from .watching.monitoring import monitored

_MOST_PRINTED = 50_000
_MANY_TIMES = 4
# Python has more than one way to each of these, and a student may take another than the solution.
_THROUGH_BUILT_INS: dict[str, Any] = {"__iter__": list, "__contains__": operator.contains, "__bool__": bool}
_RAISE = dis.opmap["RAISE_VARARGS"]


class TooMuchWork(BaseException):
    pass


class CaseState:
    """What the calls of one case share."""

    made: Any = None


def program() -> FunctionType:
    """The student's whole file, to be run anew as `__main__`."""
    return FunctionType(
        Loaded.codes.get(WHOLE_PROGRAM, Loaded.codes[""]), {"__name__": "__main__", "__file__": Loaded.file}
    )


class Script:
    """Make the call inside `with`, which writes what was seen into the reply. `wanted` is the host's `Watch`."""

    def __init__(
        self, case_state: CaseState, function: Any, args: list[Any], reply: dict[str, Any], **wanted: Any
    ) -> None:
        self.case_state, self.function, self.args, self.reply, self.wanted = case_state, function, args, reply, wanted
        self.seen: dict[str, Any] = {}
        self.endings = ExitStack()
        if "literals" in wanted:
            args[:] = _as_literals(args, {})

    def call(self) -> Any:
        if not (method := self.wanted["method"]):
            return self.function(*self.args)
        if method == "__init__":
            self.case_state.made = self.function(*self.args)
            return None
        if method.startswith("@"):
            return getattr(self.case_state.made, method[1:])
        if method in _THROUGH_BUILT_INS:
            return _THROUGH_BUILT_INS[method](self.case_state.made, *self.args)
        return getattr(self.case_state.made, method)(*self.args)

    def __enter__(self) -> None:
        wanted = self.wanted
        if wanted["files"]:
            disk.put_files(wanted["files"])
        if "output" in wanted or wanted["typed"] is not None:
            self._keep_output()
        if wanted["typed"] is not None:
            self._type(wanted["typed"])
        if "branches" in wanted:
            self._count_branches(wanted["branches"])

    def __exit__(self, kind: Any, error: BaseException | None, traceback: TracebackType | None) -> bool:
        self.endings.close()
        is_answer = isinstance(error, Exception) and not isinstance(error, NotImplementedError | MemoryError)
        is_answer &= "exception" in self.wanted or (kind is EOFError and self.wanted["typed"] is not None)
        if is_answer and traceback:
            self._tell_exception(kind, traceback)
        if self.seen:
            self.reply["seen"] = self.seen
        return is_answer

    def _swap(self, owner: object, name: str, value: object) -> None:
        self.endings.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def _keep_output(self) -> None:
        screen.clear(_MOST_PRINTED)
        self._swap(sys, "stderr", io.StringIO())
        self.endings.callback(lambda: self.reply.update(printed=screen.text))

    def _type(self, lines: tuple[str, ...]) -> None:
        keyboard, prompts = io.StringIO("".join(f"{line}\n" for line in lines)), list[tuple[int, int]]()

        def read(prompt: object = "") -> str:
            text, read_up_to = screen.text, prompts[-1][1] if prompts else 0
            start = max(text.rfind("\n", 0, -1) + 1, read_up_to)
            is_prompt = not prompt and (not text.endswith("\n") or text[start:].rstrip().endswith((":", "?", ">")))
            prompts.append((start if is_prompt else len(text), len(text)))
            if not (line := keyboard.readline()):
                raise EOFError("EOF when reading a line")
            return line[:-1]

        def tell() -> None:
            text = screen.text
            for start, end in reversed([prompt for prompt in prompts if prompt[0] < prompt[1]]):
                text = text[:start] + text[end:]
                self.seen["unprompted"] = text or "\n"

        self._swap(builtins, "input", read)
        self._swap(sys, "stdin", keyboard)
        self.endings.callback(tell)

    def _count_branches(self, most: int) -> None:
        taken, count = dict[tuple[int, int, int], int](), 0

        def on_branch(code: CodeType, origin: int, goal: int) -> None:
            nonlocal count
            count += 1
            if count == most:
                raise TooMuchWork
            if module_of(code) is not None:
                branch = code.co_firstlineno, origin, goal
                taken[branch] = taken.get(branch, 0) + 1

        def tell() -> None:
            rounds = frozenset((branch, min(times, _MANY_TIMES)) for branch, times in taken.items())
            self.seen.update(path=hash(frozenset(taken)), rounds=hash(rounds), work=count)

        self.endings.callback(tell)
        self.endings.enter_context(monitored(2, on_branch, "BRANCH_LEFT", "BRANCH_RIGHT"))

    def _tell_exception(self, kind: type, traceback: TracebackType) -> None:
        while traceback.tb_next:
            traceback = traceback.tb_next
        code = traceback.tb_frame.f_code
        own = [base for base in kind.__mro__ if restrictions.is_own_class(base)]
        self.reply["raised"] = kind.__name__
        self.seen["raised_bases"] = [base.__name__ for derived in own for base in derived.__bases__]
        self.seen["was_deliberate"] = module_of(code) is not None and code.co_code[traceback.tb_lasti] == _RAISE


def _as_literals(value: Any, numbers: dict[int, int]) -> Any:
    kind = type(value)
    if kind is list or kind is tuple:
        return kind([_as_literals(item, numbers) for item in value])
    return sys.intern(value) if kind is str else numbers.setdefault(value, value) if kind is int else value
