"""A call that needs more than arguments: an object from an earlier call, typed lines, files, or a closer watch."""

import builtins
import dis
import io
import marshal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from itertools import islice
from types import CodeType, FunctionType, TracebackType
from typing import Any

from .compiling import WHOLE_PROGRAM
from .environment import disk, surroundings
from .environment.output import screen
from .errors import module_of
from .loading import Loaded
from .plain import plain
from .staging import objects
from .staging.keyboard import Keyboard, OutOfInput
from .turtles.canvas import canvas
from .watching import restrictions
from .watching.monitoring import monitored

_MOST_PRINTED = 50_000
_MANY_TIMES = 4
_RAISE = dis.opmap["RAISE_VARARGS"]


class TooMuchWork(BaseException):
    pass


class CaseState:
    """What the calls of one case share."""

    def __init__(self) -> None:
        self.held: dict[int, Any] = {}  # the objects of the exercise's class
        self.names: dict[str, Any] = {}  # what the lines of a doctest can name
        self.steps: list[tuple[dict[str, Any], bytes]] = []  # what was wanted of each call, and its arguments

    @property
    def made(self) -> Any:
        return self.held.get(0)


def program() -> Callable[[], None]:
    """The student's whole file, to be run anew as `__main__`."""
    code = Loaded.codes.get(WHOLE_PROGRAM, Loaded.codes[""])

    def run() -> None:
        canvas.begin()
        try:
            FunctionType(code, {"__name__": "__main__", "__file__": Loaded.file, "__builtins__": builtins})()
        except SystemExit as end:
            if isinstance(end.code, str):  # Python prints that
                screen.write(f"{end.code}\n")

    return run


class Script:
    """Make the call inside `with`, which writes what was seen into the reply. `wanted` is the host's `Watch`."""

    def __init__(
        self, case_state: CaseState, function: Any, args: list[Any], reply: dict[str, Any], **wanted: Any
    ) -> None:
        self.case_state, self.function, self.args, self.reply, self.wanted = case_state, function, args, reply, wanted
        self.seen: dict[str, Any] = {}
        self.endings = ExitStack()
        self.view = objects.viewer(dict(wanted["views"])) if "views" in wanted else None
        self._keyboard: Keyboard | None = None
        self._files_before: dict[str, bytes] = {}
        self._is_first = not case_state.steps
        may_repeat = (wanted["method"] or "repeats" in wanted) and not any(map(callable, args))
        case_state.steps.append((wanted, marshal.dumps(args) if may_repeat else b""))
        if "literals" in wanted:
            args[:] = _as_literals(args, {})

    def call(self) -> Any:
        if "repeats" in self.wanted:
            return self._repeated()
        return self._step(self.wanted, self.args, self.reply)

    def __enter__(self) -> None:
        wanted = self.wanted
        if "output" in wanted or wanted["typed"] is not None:
            self._swap(sys, "stderr", io.StringIO())
        if wanted["typed"] is not None:
            for owner, name in ((builtins, "input"), (sys, "stdin"), (sys, "stdout")):
                self._swap(owner, name, getattr(owner, name))
        if "drawing" in wanted:
            self.endings.enter_context(canvas.kept(goes_on=not self._is_first))
        self._begin(self._is_first)
        if "branches" in wanted:
            self._count_branches(wanted["branches"])

    def __exit__(self, kind: Any, error: BaseException | None, traceback: TracebackType | None) -> bool:
        self.endings.close()
        is_answer = error is not None and self._is_answer(error)
        if "repeats" not in self.wanted:
            self._end(self.reply, self.seen, error if is_answer else None)
        if error and not is_answer and self._keyboard:
            screen.text = self._keyboard.as_on_a_terminal(screen.text)
        return is_answer

    def _begin(self, is_first: bool) -> None:
        """Before one run."""
        wanted = self.wanted
        if is_first and ("files" in wanted or wanted["typed"] is not None):
            disk.start_with(Loaded.files)
        if "put" in wanted:
            disk.put_files(wanted["put"])
        if "files" in wanted:
            self._files_before = dict(disk.files)
        if "output" in wanted or wanted["typed"] is not None:
            screen.clear(_MOST_PRINTED)
        if wanted["typed"] is not None:
            self._keyboard = Keyboard(wanted["typed"], dict(wanted.get("stocks", ())), "may_pause" in wanted)
            vars(builtins)["input"], sys.stdin, sys.stdout = self._keyboard.input, self._keyboard, screen

    def _end(self, reply: dict[str, Any], seen: dict[str, Any], error: BaseException | None) -> None:
        """After one run: a line for each channel."""
        if "output" in self.wanted or self._keyboard:
            reply["printed"] = screen.text
        if self._keyboard:
            seen.update(reads=self._keyboard.reads, ran_out=self._keyboard.ends > 0)
        if "files" in self.wanted and (changes := disk.changes(self._files_before)):
            reply["files"], seen["overwritten"] = changes, [name for name, _ in changes if name in self._files_before]
        if "drawing" in self.wanted and canvas.log:
            reply["drawing"], canvas.log = canvas.log, []
        if error and self._has_run_out(error):
            reply["raised"], seen["ran_out"] = "EOFError", True
        elif error:
            _tell_exception(error, reply, seen)
        if seen:
            reply["seen"] = seen

    def _has_run_out(self, error: BaseException) -> bool:
        """An empty line that was only meant for a pause may also end in an error, as `int("")` does."""
        keyboard = self._keyboard
        return keyboard is not None and (isinstance(error, EOFError | OutOfInput) or keyboard.has_paused)

    def _is_answer(self, error: BaseException) -> bool:
        if isinstance(error, NotImplementedError | MemoryError) or not isinstance(error, Exception | OutOfInput):
            return False
        return "exception" in self.wanted or self._has_run_out(error)

    def _step(self, wanted: dict[str, Any], args: list[Any], reply: dict[str, Any]) -> Any:
        held, before = self.case_state.held, {}
        for position in wanted.get("built", ()):
            args[position] = objects.built(args[position], held)
            if not any(args[position] is one for one in held.values()):  # later calls look at those
                before[position] = plain(args[position], None, self.view)
        value = self._called(wanted, args)
        if "first" in wanted and isinstance(value, Iterator):
            value = (item for item in islice(value, wanted["first"]))
        if before:
            after = ((position, plain(args[position], None, self.view)) for position in before)
            reply["changed"] = [(position, now) for position, now in after if now != before[position]]
        return value

    def _called(self, wanted: dict[str, Any], args: list[Any]) -> Any:
        method, on, held, named = wanted["method"], wanted.get("on", 0), self.case_state.held, {}
        if keywords := wanted.get("keywords"):
            args, named = args[: -len(keywords)], dict(zip(keywords, args[-len(keywords) :], strict=True))
        if not method:
            return self.function(*args, **named)
        if method == ">>>":
            return self._example(*args)
        if method == "__init__":
            held[on] = self.function(*args, **named)
            return None
        value = objects.used(held[on], method, *args, **named)
        if method in objects.IN_PLACE:
            held[on], value = value, None
        return value

    def _example(self, code: str) -> Any:
        names = self.case_state.names = self.case_state.names or dict(vars(Loaded.main))
        try:
            expression = compile(code, "<example>", "eval")
        except SyntaxError:
            exec(compile(f"{code}\n", "<example>", "single"), names)
            return None
        if (value := eval(expression, names)) is not None:
            names["_"], self.seen["shown"] = value, repr(value)[:2000]
        return value

    def _repeated(self) -> None:
        """The reply is that of the commonest run. For a class, a run's value is the list of all its calls' values."""
        steps = self.case_state.steps if self.wanted["method"] else self.case_state.steps[-1:]
        tally: dict[str, list[Any]] = {}
        for _ in range(self.wanted["repeats"]):
            surroundings.later()
            self._begin(is_first=True)
            reply: dict[str, Any] = {"value": None}
            values, raised = [], None
            try:
                for wanted, packed in steps:
                    args = marshal.loads(packed)
                    values.append(plain(self._step(wanted, args, reply), None, self.view))
                reply["value"] = [value for value in values if value is not None] if len(steps) > 1 else values[0]
            except BaseException as error:
                if not self._is_answer(error):
                    raise
                raised = error
            pairs = enumerate(zip(args, self.args, strict=True)) if not raised else ()
            if changed := [
                (n, plain(now)) for n, (now, was) in pairs if n not in wanted.get("built", ()) and now != was
            ]:
                reply["changed"] = [*reply.get("changed", ()), *changed]
            self._end(reply, {}, raised)
            tally.setdefault(repr(reply), [reply, 0])[1] += 1
        self.reply["tally"] = runs = sorted(tally.values(), key=lambda run: -run[1])
        self.reply.update(runs[0][0])

    def _swap(self, owner: object, name: str, value: object) -> None:
        self.endings.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, value)

    def _count_branches(self, most: int) -> None:
        taken, lines, count = dict[tuple[int, int, int], int](), set[int](), 0

        def on_event(code: CodeType, origin: int, goal: int | None = None) -> None:
            nonlocal count
            if goal is None:
                lines.add(origin if module_of(code) is not None else 0)
                return
            count += 1
            if count == most:
                raise TooMuchWork
            if module_of(code) is not None:
                branch = code.co_firstlineno, origin, goal
                taken[branch] = taken.get(branch, 0) + 1

        def tell() -> None:
            rounds = frozenset((branch, min(times, _MANY_TIMES)) for branch, times in taken.items())
            self.seen.update(path=hash(frozenset(taken)), rounds=hash(rounds), work=count)
            if self._keyboard:
                self.seen.update(branches=[*map(hash, taken)], lines=[*lines])

        self.endings.callback(tell)
        self.endings.enter_context(
            monitored(2, on_event, "BRANCH_LEFT", "BRANCH_RIGHT", *["LINE"] * bool(self._keyboard))
        )


def _tell_exception(error: BaseException, reply: dict[str, Any], seen: dict[str, Any]) -> None:
    own = [base for base in type(error).__mro__ if restrictions.is_own_class(base)]
    reply["raised"] = type(error).__name__
    seen["raised_bases"] = [base.__name__ for derived in own for base in derived.__bases__]
    is_key = isinstance(error, KeyError) and len(error.args) == 1  # whose text has quotes around it
    seen["message"] = str(error.args[0] if is_key else error)[:300]
    traceback = error.__traceback__
    while traceback and traceback.tb_next:
        traceback = traceback.tb_next
    if traceback:
        code = traceback.tb_frame.f_code
        seen["was_deliberate"] = module_of(code) is not None and code.co_code[traceback.tb_lasti] == _RAISE


def _as_literals(value: Any, numbers: dict[int, int]) -> Any:
    kind = type(value)
    if kind is list or kind is tuple:
        return kind([_as_literals(item, numbers) for item in value])
    return sys.intern(value) if kind is str else numbers.setdefault(value, value) if kind is int else value
