"""Runs the student's files, so that their class and functions exist."""

import base64
import builtins
import marshal
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from types import CodeType, FunctionType, ModuleType
from typing import Any

from .environment import disk, surroundings
from .environment.output import screen
from .errors import Unreadable, described, module_of
from .stand_ins import put_in


class Loaded:
    """The program that this instance holds."""

    tell: Callable[[str], None]
    codes: dict[str, CodeType]
    main: ModuleType
    passed_over: list[Any]
    files: dict[str, bytes]  # the course's data files
    is_trial = False
    stand_ins: Any = None
    file = class_name = ""  # as the course names them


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
    def reached(module: str, line: int) -> None:
        if Loaded.is_trial:
            tell(f"{line} {module}")

    def passed_over(module: str, line: int) -> None:
        if Loaded.is_trial and (error := sys.exception()):
            Loaded.passed_over.append([module, line, described(error)])

    def unreadable(line: int, message: str) -> None:
        raise Unreadable(line, message)

    Loaded.tell = tell
    sys.meta_path.insert(-1, _StudentModules)  # before the drawing libraries
    vars(builtins).update(__reached__=reached, __passed_over__=passed_over, __unreadable__=unreadable)


def load(
    code: str, is_trial: bool, stand_ins: Any, file: str, class_name: str, files: dict[str, bytes]
) -> dict[str, Any] | None:
    """A trial load reports what it met. It gives None if an unguarded statement failed."""
    Loaded.codes, Loaded.is_trial, Loaded.stand_ins = marshal.loads(base64.b64decode(code)), is_trial, stand_ins
    Loaded.passed_over, Loaded.file, Loaded.class_name = [], file, class_name
    Loaded.files = files
    try:
        start_afresh()
    except BaseException:
        return None
    if not is_trial:
        return {}
    Loaded.is_trial = False
    defined = _defined_elsewhere() | vars(Loaded.main)
    made_of = defined.get(Loaded.class_name)
    owners = reversed(made_of.__mro__[:-1]) if isinstance(made_of, type) else None
    return {
        "passed_over": Loaded.passed_over[:50],
        "methods": owners and {name: _definition(value) for owner in owners for name, value in vars(owner).items()},
        "functions": {name: _definition(value) for name, value in defined.items() if callable(value)},
    }


def start_afresh() -> None:
    for name in Loaded.codes:
        while name:  # the student's own `queue.py` hides Python's, as at home
            sys.modules.pop(name, None)
            name = name.rpartition(".")[0]
    stem = Loaded.file.removesuffix(".py")
    name = "solution" if stem in Loaded.codes else stem  # a file of another name may build on the usual one
    Loaded.main = sys.modules[name] = ModuleType(name)
    Loaded.main.__file__, sys.argv = Loaded.file, [Loaded.file]
    screen.clear()
    disk.files.clear()
    disk.put_files(Loaded.files)
    with surroundings.top_level():
        exec(Loaded.codes[""], vars(Loaded.main))
    if stem in sys.modules and stem != name:  # as after `import usual`, which leaves its names in there
        vars(Loaded.main).update(vars(sys.modules[stem]) | vars(Loaded.main))
    if len(Loaded.codes) > 1:
        vars(Loaded.main).setdefault("__getattr__", _from_another_file)
    if Loaded.stand_ins:
        put_in(Loaded.stand_ins, Loaded.main, Loaded.class_name, _other_modules())


def _other_modules() -> list[ModuleType]:
    return [sys.modules[name] for name in Loaded.codes if name in sys.modules]


def _defined_elsewhere() -> dict[str, Any]:
    """After `import marks`, an exercise may be in that file."""
    found = ((name, value) for module in _other_modules() for name, value in vars(module).items())
    return {name: value for name, value in found if not name.startswith("_") and _definition(value)}


def _from_another_file(name: str) -> Any:
    if name not in (found := _defined_elsewhere()):
        raise AttributeError(f"module {Loaded.main.__name__!r} has no attribute {name!r}", name=name)
    return found[name]


def _definition(value: Any) -> tuple[str, int] | None:
    """Module and line."""
    if isinstance(value, type):
        members = (_definition(member) for member in vars(value).values() if not isinstance(member, type))
        first = next(filter(None, members), None)
        return first and (first[0], getattr(value, "__firstlineno__", 1))
    function = getattr(value, "__wrapped__", value)
    if not isinstance(function, FunctionType) or (module := module_of(code := function.__code__)) is None:
        return None
    return module, code.co_firstlineno
