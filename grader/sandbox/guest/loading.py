"""Runs the student's files, so that their class and functions exist."""

import base64
import builtins
import dis
import inspect
import marshal
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, FunctionType, ModuleType
from typing import Any

from . import surroundings
from .errors import Unreadable, described, module_of
from .output import screen

_RAISE, _JUMPS = bytes([dis.opmap["RAISE_VARARGS"]]), frozenset(dis.hasjrel)
_USUAL_SET_EDGE = {"canGo", "move", "onBoard", "width", "height", "VECS", "Laby", "bool", "min", "max"}


class Loaded:
    """The program that this instance holds."""

    tell: Callable[[str], None]
    codes: dict[str, CodeType]
    main: ModuleType
    passed_over: list[Any]
    is_trial = False
    stand_ins: tuple[str, list[str]] | None = None
    walls_are_plain = True  # False if `setEdge` keeps more than `canGo`, so that it has to be called


class _StudentModules:
    """Finds the same student's other files."""

    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        is_package = any(other.startswith(f"{name}.") for other in Loaded.codes)
        return ModuleSpec(name, cls, is_package=is_package) if is_package or name in Loaded.codes else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        return None

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        if code := Loaded.codes.get(module.__name__) or Loaded.codes.get(f"{module.__name__}.__init__"):
            exec(code, vars(module))


def install(tell: Callable[[str], None]) -> None:
    def reached(module: str, line: int, kind: str) -> None:
        if Loaded.is_trial:
            tell(f"{kind} {line} {module}")

    def passed_over(module: str, line: int) -> None:
        if Loaded.is_trial and (error := sys.exception()):
            Loaded.passed_over.append([module, line, described(error)])

    def unreadable(line: int, message: str) -> None:
        raise Unreadable(line, message)

    Loaded.tell = tell
    sys.meta_path.append(_StudentModules)
    vars(builtins).update(__reached__=reached, __passed_over__=passed_over, __unreadable__=unreadable)


def load(code: str, is_trial: bool, stand_ins: tuple[str, list[str]] | None) -> dict[str, Any] | None:
    """A trial load reports what it met. It gives None if an unguarded statement failed."""
    Loaded.codes, Loaded.is_trial, Loaded.stand_ins = marshal.loads(base64.b64decode(code)), is_trial, stand_ins
    Loaded.passed_over = []
    try:
        start_afresh()
    except BaseException:
        return None
    if not is_trial:
        return {}
    Loaded.is_trial = False
    laby = vars(Loaded.main).get("Laby")
    owners = reversed(laby.__mro__[:-1]) if isinstance(laby, type) else None
    return {
        "passed_over": Loaded.passed_over[:50],
        "methods": owners and {name: _definition(value) for owner in owners for name, value in vars(owner).items()},
        "functions": {name: _definition(value) for name, value in vars(Loaded.main).items() if callable(value)},
    }


def start_afresh() -> None:
    for name in Loaded.codes:
        while name:  # the student's own `queue.py` hides Python's, as at home
            sys.modules.pop(name, None)
            name = name.rpartition(".")[0]
    name = "solution" if "laby" in Loaded.codes else "laby"  # a file of another name may build on laby.py
    Loaded.main = sys.modules[name] = ModuleType(name)
    Loaded.main.__file__, sys.argv = "laby.py", ["laby.py"]
    screen.clear()
    with surroundings.top_level():
        exec(Loaded.codes[""], vars(Loaded.main))
    laby = vars(Loaded.main).get("Laby")
    set_edge = getattr(getattr(laby, "setEdge", None), "__code__", None)
    Loaded.walls_are_plain = (
        set_edge is None or _USUAL_SET_EDGE.issuperset(set_edge.co_names) or "__unreadable__" in set_edge.co_names
    )
    if Loaded.stand_ins:
        source, names = Loaded.stand_ins
        for name in names:
            _stand_in(source, name, laby)


def _stand_in(source: str, name: str, laby: Any) -> None:
    """Replace one exercise by the reference's, whose helpers stay in a namespace of their own."""
    reference: dict[str, Any] = {"__name__": "laby"}
    exec(source, reference)
    if name in reference:
        setattr(Loaded.main, name, reference[name])
        return

    def method(self: Any, *args: Any, **options: Any) -> Any:
        twin = object.__new__(reference["Laby"])
        twin.width, twin.height, twin.canGo, twin.mark = self.width, self.height, self.canGo, self.mark
        # The student's call uses the student's names and defaults, and may have parameters of its own at the end.
        bound = signature.bind(self, *args, **options)
        bound.apply_defaults()
        function = getattr(twin, name)
        result = function(*bound.args[1 : function.__code__.co_argcount])
        self.canGo, self.mark = twin.canGo, twin.mark
        return result

    signature = inspect.signature(getattr(laby, name))
    setattr(laby, name, method)


def _definition(value: Any) -> tuple[str, int, bool] | None:
    """Module, line, and whether it begins by raising NotImplementedError."""
    function = getattr(value, "__wrapped__", value)
    if not isinstance(function, FunctionType) or (module := module_of(code := function.__code__)) is None:
        return None
    is_stub = code.co_names[:1] == ("NotImplementedError",) and _RAISE in code.co_code[::2]
    is_stub = is_stub and _JUMPS.isdisjoint(code.co_code[::2].partition(_RAISE)[0])
    return module, code.co_firstlineno, is_stub
