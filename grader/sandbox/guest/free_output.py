"""Makes printing and drawing free: code that serves nothing else is skipped once nobody would see its result."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import TypeVar

from .environment.drawing import is_library
from .turtles.installing import MODULES

Node = TypeVar("Node", bound=ast.AST)
Function = ast.FunctionDef | ast.AsyncFunctionDef

_PRINTS = {"print", "pprint", "pp", "display", "pprint.pprint", "pprint.pp", "sys.stdout.write", "sys.stderr.write"}
_PAUSES = {"sleep", "time.sleep", "os.system", "clear_output", "sys.stdout.flush"}
_PURE_FUNCTIONS = {
    *("abs", "all", "any", "bool", "chr", "dict", "divmod", "enumerate", "float", "format", "frozenset", "int", "len"),
    *("isinstance", "list", "max", "min", "ord", "range", "repr", "reversed", "round", "set", "sorted", "str", "sum"),
    *("tuple", "type", "zip", "pformat", "deepcopy"),
}
_PURE_METHODS = {*dir(str), "copy", "deepcopy", "items", "keys", "values", "pformat", "sqrt"} - {"__init__"}
_LEFT_AS_IT_IS = Function | ast.ClassDef | ast.Try | ast.Match  # in a `try`, even looking a value up can matter
_OUTER = ast.Global, ast.Nonlocal
_GROWS = {"append", "extend", "insert", "add"}
_NEW = ast.Constant | ast.JoinedStr | ast.List | ast.ListComp | ast.Dict | ast.DictComp | ast.Set | ast.SetComp


def make_free(tree: ast.Module) -> None:
    nodes = list(ast.walk(tree))
    program = _Program(nodes, _bind_starred(tree, nodes))
    for way in program.ways:
        way.find_calls()
        way.function.body = way.guarded_body()


def _bound(nodes: Iterable[ast.AST]) -> Iterator[str]:
    for node in nodes:
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.Attribute(ctx=ast.Store()):
                yield _dotted(node)
            case ast.alias(name, alias):
                yield alias or name.partition(".")[0]


def _bind_starred(tree: ast.Module, nodes: list[ast.AST]) -> set[str]:
    """`from pylab import *` brings every function that is called but defined nowhere. Gives their names."""
    stars = [node for node in nodes if isinstance(node, ast.ImportFrom) and node.names[0].name == "*"]
    drawn = [node for node in stars if is_library(node.module or "")]
    if not drawn:
        return set()
    called = {node.func.id for node in nodes if isinstance(node, ast.Call) and isinstance(node.func, ast.Name)}
    names = called - {*_bound(nodes), *vars(builtins)}
    if not (inert := [node for node in drawn if node.module not in MODULES]):  # a turtle's names are known
        return {name for node in drawn for name in names if name in MODULES[node.module or ""]}
    if names:
        at = max((i + 1 for i, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"), default=0)
        aliases = [ast.alias(name) for name in sorted(names)]
        tree.body.insert(at, _at(inert[0], ast.ImportFrom(inert[0].module, aliases, 0)))
    return names if len(drawn) == len(stars) else set()  # else some of them may come from the other module


def _at(place: ast.AST, new: Node) -> Node:
    return ast.fix_missing_locations(ast.copy_location(new, place))


def _dotted(node: ast.AST) -> str:
    """`a.b.c` for that, and for `a.b(1)[2].c`."""
    match node:
        case ast.Name(name):
            return name
        case ast.Attribute(value, name):
            return f"{_dotted(value)}.{name}"
        case ast.Call(value) | ast.Subscript(value):
            return _dotted(value)
    return ""


def _is_new(value: ast.expr) -> bool:
    """Whether changing the value, or a row of it, can change nothing else."""
    match value:
        case ast.BinOp(left) | ast.ListComp(left) | ast.List([left, *_]):
            return _is_new(left)
        case ast.IfExp(_, one, other):
            return _is_new(one) and _is_new(other)
    return isinstance(value, _NEW)


def _given_shared_values(nodes: list[ast.AST]) -> Iterator[str]:
    """The variables into which something is put that exists elsewhere too."""
    for node in nodes:
        match node:
            case ast.Call(ast.Attribute(owner, method), [*_, value]) if method in _GROWS and not _is_new(value):
                yield _dotted(owner)
            case ast.Assign([ast.Subscript(owner), *_], value) | ast.AugAssign(owner, _, value) if not _is_new(value):
                yield _dotted(owner)


class _Program:
    """What is known of the whole file: which names draw, and which functions change nothing or only show."""

    def __init__(self, nodes: list[ast.AST], starred: set[str]) -> None:
        self.ways = [_Showing(node, self) for node in nodes if isinstance(node, Function)]
        self.own = {way.function.name for way in self.ways} - {"__str__"}
        self.prints = _PRINTS - self.own
        self.pens = set(starred)
        drawn: list[str] = []
        for node in nodes:
            if isinstance(node, ast.Import | ast.ImportFrom):
                drawn += _bound(name for name in node.names if is_library(getattr(node, "module", None) or name.name))
        bound = list(_bound(nodes)) if drawn or starred else []
        for _ in range(3 * bool(bound)):  # as in `figure = plt.figure()` and then `axes = figure.gca()`
            self.pens |= {name for name in set(drawn) if drawn.count(name) >= bound.count(name)}
            made = [node for node in nodes if isinstance(node, ast.Assign) and self.is_pen(node.value)]
            drawn += [name for node in made for name in _bound(ast.walk(node)) if name not in self.pens]
            nodes = [node for node in nodes if node not in made] if made else nodes
        self.pure: set[str] = set()
        self.showing: dict[str, bool] = {}  # by name, whether it prints and not only draws
        for _ in range(4):  # helpers of helpers
            ways, before = [(way.function.name, way) for way in self.ways], (self.pure, self.showing)
            for way in self.ways:
                way.find_calls()
            self.pure = {name for name, _ in ways} - {name for name, way in ways if not way.changes_nothing()}
            others = {name for name, way in ways if not way.only_shows()}
            self.showing = {name: way.prints for name, way in ways if name not in others}
            if (self.pure, self.showing) == before:
                break

    def is_pen(self, node: ast.expr) -> bool:
        if not self.pens:
            return False
        parts = _dotted(node).split(".")
        return parts[0] in self.pens or ".".join(parts[:2]) in self.pens


class _Showing:
    """One function. A statement is idle if it at most shows, and sets only variables that other idle ones read."""

    def __init__(self, function: Function, program: _Program) -> None:
        self.function, self._program = function, program
        self._nodes = list(ast.walk(function))
        self._calls = [node for node in self._nodes if type(node) is ast.Call]
        self.prints = self._shows = False

    def find_calls(self) -> None:
        """By what the program knows so far."""
        kinds = set(map(self._kind, self._calls))
        self.prints, self._shows = "prints" in kinds, bool(kinds & {"prints", "draws"})

    @cached_property
    def _parameters(self) -> set[str]:
        return {node.arg for node in self._nodes if type(node) is ast.arg}

    @cached_property
    def _spare(self) -> set[str]:
        outer = {name for node in self._nodes if isinstance(node, _OUTER) for name in node.names}
        return {node.id for node in self._stored} - self._parameters - outer

    @cached_property
    def _stored(self) -> list[ast.Name]:
        return [node for node in self._nodes if type(node) is ast.Name and type(node.ctx) is ast.Store]

    @cached_property
    def _shared(self) -> set[str]:
        new = [node.targets[0] for node in self._nodes if isinstance(node, ast.Assign) and _is_new(node.value)]
        new += [node.target for node in self._nodes if isinstance(node, ast.AugAssign)]
        return {node.id for node in self._stored if node not in new}

    @cached_property
    def _holding_shared(self) -> set[str]:
        return set(_given_shared_values(self._nodes))

    def changes_nothing(self) -> bool:
        return not self._shows and self._all_idle(self.function.body, (ast.Return, ast.Break, ast.Continue))

    def only_shows(self) -> bool:
        if not self._shows or any(isinstance(node, ast.Return) and node.value for node in self._nodes):
            return False
        return self._all_idle(self.function.body, (ast.Return, ast.Break, ast.Continue))

    def guarded_body(self) -> list[ast.stmt]:
        if not self._shows:
            return self.function.body
        while needed := self._spare & set(self._needed(self.function.body)):
            self._spare -= needed
        return self._guarded(self.function.body)

    def _guarded(self, block: list[ast.stmt]) -> list[ast.stmt]:
        guarded: list[ast.stmt] = []
        for node in block:
            if self._is_idle(node) and not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):
                node = ast.copy_location(ast.If(_at(node, self._is_seen(node)), [node], []), node)
            elif not isinstance(node, _LEFT_AS_IT_IS):
                for field in ("body", "orelse", "finalbody"):
                    if inner := getattr(node, field, None):
                        setattr(node, field, self._guarded(inner))
            guarded.append(node)
        return guarded

    def _is_seen(self, node: ast.stmt) -> ast.expr:
        """A plain `print` runs at least once in each call, so that one which would crash at home still does."""
        names = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
        is_plain = isinstance(node, ast.Expr) and names.isdisjoint(self._spare)
        line = node.lineno * is_plain if self.prints else -1
        return ast.Call(ast.Name("__is_seen__", ast.Load()), [ast.Constant(line)], [])

    def _needed(self, nodes: Iterable[ast.AST]) -> Iterator[str]:
        """The names that the statements which have to run mention."""
        for node in nodes:
            if isinstance(node, ast.Name):
                yield node.id
            elif isinstance(node, _LEFT_AS_IT_IS):
                yield from (part.id for part in ast.walk(node) if isinstance(part, ast.Name))
            elif not (isinstance(node, ast.stmt) and self._is_idle(node)):
                yield from self._needed(ast.iter_child_nodes(node))

    def _all_idle(self, block: list[ast.stmt], exits: tuple[type, ...]) -> bool:
        return all(self._is_idle(node, exits) for node in block)

    def _is_idle(self, node: ast.stmt, exits: tuple[type, ...] = ()) -> bool:
        """`exits` are the kinds of jump that stay inside what would be skipped."""
        match node:
            case ast.Expr(ast.Call() as call) if self._kind(call):
                return self._is_pure(*call.args, *call.keywords)
            case ast.Expr(ast.Call(ast.Attribute(owner, method)) as call) if method in _GROWS:
                return self._is_spare(owner, is_changed=True) and self._is_pure(*call.args)
            case ast.Assign(targets, value):
                return all(map(self._is_spare, targets)) and self._is_pure(value, *targets)
            case ast.AugAssign(target, _, value):
                return self._is_spare(target, is_changed=True) and self._is_pure(value, target)
            case ast.For(target, items, body, []):
                is_plain = self._is_spare(target) and self._is_pure(items)
                return is_plain and self._all_idle(body, (*exits, ast.Break, ast.Continue))
            case ast.If(test, body, otherwise):
                return self._is_pure(test) and self._all_idle([*body, *otherwise], exits)
            case ast.Pass() | ast.Expr(ast.Constant()):
                return True
        return isinstance(node, exits) and self._is_pure(node)

    def _is_spare(self, target: ast.expr, is_changed: bool = False) -> bool:
        match target:
            case ast.Name(name):
                return name in self._spare and not (is_changed and name in self._shared)
            case ast.Tuple(parts):
                return all(map(self._is_spare, parts))
            case ast.Subscript(owner):
                is_in_a_row = is_changed and _dotted(owner) in self._holding_shared
                return not is_in_a_row and self._is_spare(owner, is_changed=True)
        return False

    def _kind(self, call: ast.Call) -> str:
        name = _dotted(call.func)
        if name in self._program.prints:
            files = [_dotted(keyword.value) for keyword in call.keywords if keyword.arg in ("file", "stream", None)]
            return (
                "prints" if {*files} <= {"sys.stdout", "sys.stderr"} and (len(call.args) < 2 or name == "print") else ""
            )
        if (
            prints := self._program.showing.get(name.removeprefix("self."))
        ) is not None and name not in self._parameters:
            return "prints" if prints else "draws"
        return "draws" if self._program.is_pen(call.func) else "pauses" if name in _PAUSES else ""

    def _is_pure(self, *roots: ast.AST) -> bool:
        for node in (node for root in roots for node in ast.walk(root)):
            if isinstance(node, ast.NamedExpr | ast.Yield | ast.YieldFrom | ast.Await):
                return False
            if isinstance(node, ast.Call) and not self._program.is_pen(node.func):
                name, own = _dotted(node.func), self._program.own
                last = name.rpartition(".")[2]
                usual = _PURE_METHODS if "." in name else _PURE_FUNCTIONS
                if name in self._parameters or last not in (self._program.pure if last in own else usual):
                    return False
        return True
