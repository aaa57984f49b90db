"""Reads the messages of a test: what they come to, and how they look as Python."""

import builtins
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from grader.sandbox.guest.crossing.side import REQUEST
from grader.sandbox.guest.crossing.values import MAKERS

globals()["__builtins__"] = dict(vars(builtins))  # a test may patch `sorted`, to see that it is not used
_SIGNS = dict(
    zip(
        "add sub mul matmul truediv floordiv mod lshift rshift and or xor pow eq ne lt le gt ge".split(),  # noqa: SIM905
        "+ - * @ / // % << >> & | ^ ** == != < <= > >=".split(),  # noqa: SIM905
        strict=True,
    )
)
_FORMS = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in _SIGNS.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _SIGNS.items()},
    **{f"__{name}__": f"{name}({{0}})" for name in ("len", "str", "repr", "iter", "next", "abs", "bool", "hash")},
    "__neg__": "-{0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__contains__": "{1} in {0}",
}
_CALLABLE = ("method", "function", "builtin_function_or_method", "method-wrapper")
_MOST_LINES = 15
_LONGEST_LINE = 600


def essence(text: str, is_strict: bool = False) -> Any:
    """A message without what right programs may differ in. Unless `is_strict`, that includes an exception's text."""
    message = json.loads(text[1:])

    def bare(data: Any) -> Any:
        if type(data) is float and not is_strict:
            return float(f"{data:.9g}")
        match data:
            case ["shared", _, "set", _, items] | ["value", "frozenset", items]:
                return "set", sorted(map(repr, map(bare, items)))
            case ["shared", _, "dict" | "Counter" | "defaultdict", _, items]:
                return "dict", sorted(map(repr, zip(map(bare, items[::2]), map(bare, items[1::2]), strict=True)))
            case ["shared", _, kind, _, items] | ["value", kind, items]:
                return kind, list(map(bare, items))
            case ["object", _, kind, contents] if "raised" in message:
                return "raised", _class_name(kind), bare(contents) if is_strict else None
            case ["object", _, _, contents]:
                return "object" if contents is None else bare(contents)
            case [sort, *_]:
                return "object" if sort in ("class", "again", "yours") else data
        return data

    parts = message.get("args") or [message.get("raised", message.get("value"))]
    return list(map(bare, parts)), message.get("out") if is_strict else None


def gist(text: str) -> list[str]:
    """What a call gave, unless that is an object. Of a long answer only the start is read."""
    if len(text) > 2000:
        return [re.sub(r'"s\d+\.\d+"', "", text[:2000])]
    found = essence(text, is_strict=True)
    return [] if found == (["object"], None) else [repr(found)[:200]]


def outermost(messages: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The positions of each of the test's own requests, and of its end. The last may have none."""
    depth = start = 0
    for position, text in enumerate(messages):
        start = start if depth else position
        depth += 1 if text[0] == REQUEST else -1
        if not depth:
            yield start, position
    if depth:
        yield start, len(messages)


def standing_alone(messages: list[str], collecting: list[str]) -> list[str]:
    """With those of importing the test's file, if it uses an object that was made there."""
    text = "".join(messages)
    made = set(re.findall(r'\["(?:object|class)","(s[\d.]+)"', text))
    return messages if made.issuperset(re.findall(r'\["yours","(s[\d.]+)"', text)) else collecting + messages


def exception_name(ending: dict[str, Any]) -> str:
    return _class_name(ending["raised"][2]) if ending.get("raised") else ""


@dataclass
class Step:
    span: tuple[int, int]  # in the messages
    code: str
    whole: str  # the same, with the code that made each object in place of its name
    uses: set[str]
    name: str = ""  # of the variable that gets its value
    made: set[str] = field(default_factory=set)


class Script:
    """A test's requests, as a student could write them."""

    def __init__(self, messages: Sequence[str]) -> None:
        self.steps: list[Step] = []
        self._names: dict[str, tuple[str, str, set[str]]] = {}  # by handle: code, whole code, the handles behind it
        self._counts = Counter[str]()
        self._uses: set[str] = set()
        self._spans = list(outermost(messages))
        for start, end in self._spans:
            asked = json.loads(messages[start][1:])
            if asked["do"] not in ("import", "patch"):
                self._add((start, end), asked, json.loads(messages[end][1:]) if end < len(messages) else {})

    def needed(self) -> list[tuple[int, int]]:
        """The spans of all requests but the steps that `text` leaves out."""
        left_out = {step.span for step in self.steps} - {step.span for step in self._connected()}
        return [span for span in self._spans if span not in left_out]

    def _connected(self) -> Iterator[Step]:
        """The last step, and before it those that it shares an object with."""
        needed: set[str] = set()
        for step in reversed(self.steps):
            if step is self.steps[-1] or needed & (step.uses | step.made):
                needed |= step.uses
                yield step

    def text(self, is_whole: bool = False) -> str:
        lines: list[str] = []
        for step in reversed(self.steps) if is_whole else self._connected():
            line = f"{step.name} = {step.code}" if step.name and lines else step.code
            lines.append(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}...")
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 5 : -4] = ["..."]
        return "\n".join(reversed(lines))

    def shown(self, data: Any, whole: bool = False) -> str:
        def listed(items: list[Any]) -> str:
            return ", ".join(self.shown(item, whole) for item in items[:100]) + ", ..." * (len(items) > 100)

        match data:
            case ["yours", handle] | ["object", handle, *_] if handle in self._names:
                name, code, uses = self._names[handle]
                self._uses |= uses
                return code if whole else name
            case ["yours", handle]:
                return str(handle.rstrip(":").rpartition(":")[2]) if ":" in handle else "..."
            case ["shared", _, "dict" | "OrderedDict" | "Counter" | "defaultdict", _, items]:
                pairs = zip(items[:200:2], items[1::2], strict=False)
                return "{" + ", ".join(f"{self.shown(k, whole)}: {self.shown(v, whole)}" for k, v in pairs) + "}"
            case ["shared", _, kind, _, items] | ["value", "frozenset" as kind, items]:
                return f"{{{listed(items)}}}" if kind == "set" and items else _wrapped(kind, f"[{listed(items)}]")
            case ["value", "tuple", items]:
                return f"({listed(items)}{',' * (len(items) == 1)})"
            case ["value", "Path", [path]]:
                return f"Path({_short(path)!r})"
            case ["value", "int" | "bytes" | "NotImplementedType" | "ellipsis" as kind, items]:
                return repr(MAKERS[kind](*items))
            case ["value", kind, items]:
                return f"{kind}({listed(items)})"
            case ["object", _, kind, contents]:
                return f"<{_class_name(kind)}>" if contents is None else self.shown(contents, whole)
            case ["named" | "class", *_]:
                return _class_name(data)
            case [*_]:
                return "..."
        return repr(_short(data) if type(data) is str else data)

    def _add(self, span: tuple[int, int], asked: dict[str, Any], ending: dict[str, Any]) -> None:
        self._uses = set()
        step = Step(span, self._code(asked, False), self._code(asked, True), self._uses)
        value: Any = ending.get("value")
        match value:
            case ["object" | "class", handle, *_] if ":" in handle:
                return
            case ["object", handle, kind, _] if asked["do"] == "getattr" and _class_name(kind) in _CALLABLE:
                self._names[handle] = step.code, step.whole, step.uses
                return
        for handle, path in _objects(value, ""):
            if handle not in self._names:
                if not step.name:
                    stem = re.sub(r"\W|(?<=[a-z])(?=[A-Z])", "_", "result" if path else _class_name(value[2])).lower()
                    self._counts[stem] += 1
                    step.name = f"{stem}{self._counts[stem]}"
                self._names[handle] = step.name + path, f"({step.whole}){path}" if path else step.whole, {handle}
                step.made.add(handle)
        self.steps.append(step)

    def _code(self, asked: dict[str, Any], whole: bool) -> str:
        action, args = asked["do"], asked["args"]
        target, *rest = (self.shown(arg, whole) for arg in args)
        if action == "call":
            rest += [f"{name}={self.shown(value, whole)}" for name, value in asked["keywords"].items()]
            return f"{target}({', '.join(rest)})"
        if action in ("getattr", "setattr"):
            is_module = type(args[0]) is list and args[0][1].endswith(":")
            return (args[1] if is_module else f"{target}.{args[1]}") + "".join(f" = {value}" for value in rest[1:])
        if action == "special":
            form = _FORMS.get(args[1], f"{{0}}.{args[1]}({', '.join(f'{{{i}}}' for i in range(1, len(rest)))})")
            return form.format(target, *rest[1:])
        if action == "run":
            return f"python {args[0]}.py"
        return f"{args[0]}({rest[0]})" if action == "eval" else f"{action.strip('_')}({', '.join([target, *rest])})"


def _objects(data: Any, path: str) -> Iterator[tuple[str, str]]:
    """The handle of each of the student's objects in a value, and how it is reached from there."""
    match data:
        case ["object", handle, *_]:
            yield handle, path
        case ["shared", _, "dict", _, items]:
            for key, item in zip(items[::2], items[1::2], strict=True):
                yield from _objects(item, f"{path}[{key!r}]") if type(key) is not list else ()
        case ["shared", _, "list", _, items] | ["value", "tuple", items]:
            for position, item in enumerate(items):
                yield from _objects(item, f"{path}[{position}]") if type(item) is list else ()


def _class_name(data: list[Any]) -> str:
    return str(data[2] if data[0] == "named" else data[2][0] if data[0] == "class" else "object")


def _wrapped(kind: str, listed: str) -> str:
    return listed if kind == "list" else f"{kind}({listed.removeprefix('[]')})"


def _short(text: str) -> str:
    """Without the scratch folder, which is another in each run."""
    return re.sub(r"^.*[/\\][0-9a-f]{10}[/\\](open[/\\](work[/\\])?)?", "", text)
