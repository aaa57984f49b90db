"""Small changes of one expression. Each comes as its cost and its text; spare brackets do no harm."""

import ast
import builtins
import re
import sys
from collections import deque
from collections.abc import Iterator
from itertools import combinations

from .scope import CONTAINERS, NUMBER, SEQUENCES, Changes, Scope, spelt_like

_OPERATORS = "Add Sub Mult Div FloorDiv Mod Pow BitAnd BitOr BitXor And Or Lt LtE Gt GtE Eq NotEq Is IsNot In NotIn"
_SIGNS = "+,-,*,/,//,%,**,&,|,^,and,or,<,<=,>,>=,==,!=,is,is not,in,not in"
SIGNS = {getattr(ast, name): sign for name, sign in zip(_OPERATORS.split(), _SIGNS.split(","), strict=True)}
MEANT: dict[str, dict[str, float]] = {  # for an operator, those that it is written in place of
    "+": {"-": 2, "*": 3},
    "-": {"+": 2},
    "*": {"+": 3, "//": 4},
    "/": {"//": 1, "%": 3, "*": 3},
    "//": {"/": 1.5, "%": 3, "*": 4},
    "%": {"//": 2.5},
    "**": {"*": 2},
    "^": {"**": 1},
    "&": {"and": 1.5, "|": 2},
    "|": {"or": 1.5, "&": 2},
    "<": {"<=": 1, ">": 2, ">=": 3, "!=": 3.5, "==": 4},
    "<=": {"<": 1, ">=": 2, ">": 3, "==": 3.5},
    ">": {">=": 1, "<": 2, "<=": 3, "!=": 3.5, "==": 4},
    ">=": {">": 1, "<=": 2, "<": 3, "==": 3.5},
    "==": {"!=": 2, ">=": 3, "<=": 3, "in": 3.5, ">": 4, "<": 4},
    "!=": {"==": 2, "<": 3, ">": 3, "not in": 3.5},
    "is": {"==": 1, "is not": 2},
    "is not": {"!=": 1, "is": 2},
    "in": {"not in": 2, "==": 3.5},
    "not in": {"in": 2, "!=": 3.5},
}
_OPPOSITES = "min max, any all, lower upper, startswith endswith, floor ceil, keys values"
_MIXED_UP = """append extend add appendleft, add update, push append, pop popleft, remove discard pop,
    keys values items, sort reverse, index count find, strip lstrip rstrip split, randint randrange,
    choice choices, len sum, int float round, list tuple set deque, sorted reversed"""
_ALIKE: dict[str, dict[str, float]] = {}
for _cost, _groups in ((2.3, _MIXED_UP), (2, _OPPOSITES)):
    for _group in map(str.split, _groups.split(",")):
        for _word in _group:
            _ALIKE.setdefault(_word, {}).update({other: _cost for other in _group if other != _word})
_USUAL_METHODS = sorted({name for kind in (list, set, dict, str, deque) for name in dir(kind) if name[0] != "_"})
_OTHER_LANGUAGES = {"null": "None", "nil": "None", "inf": "float('inf')", "infinity": "float('inf')", "this": "self"}
_NEARLY_INFINITE = 99


def changes(node: ast.expr, scope: Scope, has_crashed: bool) -> Changes:
    """Where the line has crashed, the kinds of its values are in doubt, and more is tried."""
    match node:
        case _ if _unpacks(node):
            pass
        case ast.Name():
            yield from _name(node, scope, has_crashed)
        case ast.Constant():
            yield from _constant(node, scope)
        case ast.Attribute():
            yield from _attribute(node, scope, has_crashed)
        case ast.Call():
            yield from _call(node, scope, has_crashed)
        case ast.Subscript():
            yield from _subscript(node, scope, has_crashed)
        case ast.Compare():
            yield from _comparison(node, scope)
        case ast.BoolOp():
            yield from _logic(node, scope)
        case ast.BinOp():
            yield from _arithmetic(node, scope)
        case ast.Tuple() | ast.List() | ast.Set() | ast.Dict():
            yield from _display(node, scope)
        case ast.UnaryOp(_, operand):
            yield 2, f"({scope.listing.text(operand)})"
        case ast.IfExp(test, body, orelse):
            yield 2, "(({}) if ({}) else ({}))".format(*map(scope.listing.text, (orelse, test, body)))
    if not isinstance(node, ast.Constant) and isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        yield from _wrapped(node, scope, has_crashed)


def _unpacks(node: ast.expr) -> bool:
    """With a `*` or `**` in it, its parts are not its arguments or items."""
    match node:
        case ast.Call(_, parts, keywords):
            return any(isinstance(part, ast.Starred) for part in parts) or not all(word.arg for word in keywords)
        case ast.Tuple(parts) | ast.List(parts) | ast.Set(parts):
            return any(isinstance(part, ast.Starred) for part in parts)
    return isinstance(node, ast.Dict) and not all(node.keys)


def _name(node: ast.Name, scope: Scope, has_crashed: bool) -> Changes:
    name, words, variables = node.id, scope.words, scope.names(node.lineno - 1)
    is_read = isinstance(node.ctx, ast.Load)
    if name in words.members and (name == words.missing or f"self.{name}" in scope.own_fields or not is_read):
        yield 0.3, f"self.{name}"
    if is_read and scope.is_unknown(name):
        for other in spelt_like(name, [*variables, "self", *words.defined, *dir(builtins)]):
            yield 0.5, other
        yield 1, _OTHER_LANGUAGES.get(name.lower(), "self")
        yield from ((1, f"{module}.{name}") for module in words.defined if hasattr(sys.modules.get(module), name))
        yield from ((2, other) for other in variables)
    elif scope.is_variable(name):
        kind = scope.held(name)
        for other in variables:
            if other != name:
                held = scope.held(other)
                is_alike = held == kind or (held in CONTAINERS and kind in CONTAINERS)
                if is_alike or has_crashed or not (held and kind):
                    cost = 2.4 if held == kind else 3 if is_alike else 3.6
                    yield (
                        cost
                        - 0.4 * ((name, other) in scope.pairs or (other, name) in scope.pairs)
                        + 0.4 * (not is_read),
                        other,
                    )
        if is_read:
            for value in scope.values.get(name, ())[:1]:
                if isinstance(value, ast.Subscript) and len(scope.values[name]) > 1:
                    yield 3.5, scope.listing.text(value)  # what it was before it was overwritten
            if kind == NUMBER:
                yield from ((4.5, number) for number in "01")
    else:
        yield from ((cost, other) for other, cost in _ALIKE.get(name, {}).items())


def _constant(node: ast.Constant, scope: Scope) -> Changes:
    value, row = node.value, node.lineno - 1
    if isinstance(value, bool):
        yield 2, str(not value)
    elif isinstance(value, int | float):
        if value >= _NEARLY_INFINITE:
            yield 1, "float('inf')"
        yield from ((2.1, f"({other})") for other in (value + 1, value - 1))
        yield from ((3, f"({other})") for other in (0, 1, -value) if other != value)
        if value in (0, 1) and isinstance(scope.listing.parent[node], ast.Assign):
            yield from ((3.5, other) for other in ("None", "float('inf')", "(-float('inf'))"))
            yield from ((3.5, f"{name}[0]") for name in scope.parameters if scope.held(name) in SEQUENCES)
        yield from ((4, name) for name in scope.holding(NUMBER, row))
    elif isinstance(value, str):
        others = dict.fromkeys(["", " ", value[:1], value.lower(), value.upper(), *scope.texts])
        yield from ((2.3 if other else 2.1, repr(other)) for other in others if other != value)
        if re.search(r"\{[\w\s+*/.:()\[\]-]+\}", value):
            yield 0.8, f"f{value!r}"
        if value in ("True", "False", "None") or value.isdecimal() or scope.is_variable(value):
            yield 1.5, value
    elif value is None:
        yield from ((3.5, other) for other in ("False", "True", "0", *scope.parameters))


def _attribute(node: ast.Attribute, scope: Scope, has_crashed: bool) -> Changes:
    name, words, whole = node.attr, scope.words, f"({scope.listing.text(node.value)})"
    if name == words.missing:
        known = [
            *words.members,
            *_USUAL_METHODS,
            *(dir(sys.modules[whole[1:-1]]) if whole[1:-1] in sys.modules else ()),
        ]
        yield from ((0.5, f"{whole}.{other}") for other in spelt_like(name, known) if other != scope.listing.tree.name)
        yield 1, name
        yield 1.5, f"len{whole}"
    yield from ((cost, f"{whole}.{other}") for other, cost in _ALIKE.get(name, {}).items())
    if whole == "(self)" and name in words.fields:
        kind = scope.held(f"self.{name}")
        for other in words.fields:
            if other != name and (has_crashed or scope.held(f"self.{other}") == kind):
                yield 1.7 if kind == NUMBER else 3, f"self.{other}"
    elif isinstance(node.ctx, ast.Load) and getattr(scope.listing.parent[node], "func", None) is not node:
        yield 0.8, f"{whole}.{name}()"


def _call(node: ast.Call, scope: Scope, has_crashed: bool) -> Changes:
    text, row = scope.listing.text, node.lineno - 1
    function, args = text(node.func), [text(arg) for arg in node.args]
    keywords = [f"{keyword.arg}={text(keyword.value)}" for keyword in node.keywords]
    whole, _, name = function.rpartition(".")

    def called(*others: str, function: str = function) -> str:
        return f"{function}({', '.join([*others, *keywords])})"

    for others in _swapped(args):
        yield 2, called(*others)
    for i in range(len(args)):
        yield 2 if name == "pop" else 3, called(*args[:i], *args[i + 1 :])
    for i in range(len(keywords)):
        yield 3, f"{function}({', '.join([*args, *keywords[:i], *keywords[i + 1 :]])})"
    if len(args) == 1:
        yield 2.8, f"({args[0]})"
        if scope.held(args[0]) in SEQUENCES and scope.is_variable(function):  # a place, where its item was meant
            yield 2.5, f"{args[0]}[{called(*args)}]"
    match name, args:
        case "pop", []:
            yield 1.5, called("0")
            yield 1.5, called(function=f"{function}left")
            yield from ((2.6, called(other)) for other in scope.holding(NUMBER, row))
        case "append", [item]:
            yield 2.5, called("0", item, function=f"{whole}.insert")
            if not isinstance(scope.listing.parent[node], ast.Expr):
                yield 1.2, f"({whole} + [{item}])"
        case "randint", ["0", "1"]:
            yield 2, called(function=function.removesuffix(name) + "random")
        case "insert", [_, item]:
            yield 2.5, called(item, function=f"{whole}.append")
        case "set" | "list" | "deque", [item]:
            yield 1, called(f"[{item}]")
        case "set" | "list" | "deque" | "dict", []:
            yield from _filled(name, scope, row)
        case "print", [_, _, *_] if not keywords:  # it puts a space between its values
            yield 2, f"print({', '.join(args)}, sep='')"
            for i in range(1, len(args)):
                yield 2, called(*args[: i - 1], f"str({args[i - 1]}) + str({args[i]})", *args[i + 1 :])
        case "range", [end]:
            yield 2.5, called("1", end)
        case "sort" | "sorted", _ if "reverse" not in text(node):
            yield 2.5, f"{function}({', '.join([*args, *keywords, 'reverse=True'])})"
    if name in ("min", "max", "sorted") and len(args) == 1 and not keywords:
        yield from ((3, called(args[0], f"key={other}.get")) for other in scope.holding("dict", row))
    if isinstance(node.func, ast.Attribute) and not args and text(node.func.value) != "self":
        yield 3, f"({text(node.func.value)})"
    if has_crashed:
        yield 1.5, f"{function}[{args[0]}]" if len(args) == 1 else function
        if isinstance(node.func, ast.Attribute) and name == scope.words.missing:
            yield 1.5, called(text(node.func.value), *args, function=name)
            yield 1.5, called("0", function=f"{whole}.pop")
        for i in range(len(args)):
            yield 2.5, called(*args[:i], f"*({args[i]})", *args[i + 1 :])
            if i:
                yield 1.2, called(*args[: i - 1], f"({args[i - 1]}, {args[i]})", *args[i + 1 :])
        for i in range(len(args) + 1):
            yield from ((3, called(*args[:i], other, *args[i:])) for other in scope.names(row))


def _subscript(node: ast.Subscript, scope: Scope, has_crashed: bool) -> Changes:
    text = scope.listing.text
    whole, index, is_read = f"({text(node.value)})", text(node.slice), isinstance(node.ctx, ast.Load)
    if is_read:
        yield 2.2 if isinstance(node.slice, ast.Slice) else 3.5, whole
    if isinstance(node.slice, ast.Slice):
        parts = [text(part) if part else "" for part in (node.slice.lower, node.slice.upper, node.slice.step)]
        for i, others in enumerate((("", "1"), ("", "-1"), ("", "-1"))):
            for other in others:
                if other != parts[i]:
                    yield 2.6, f"{whole}[{':'.join([*parts[:i], other, *parts[i + 1 :]])}]"
        yield 3, f"{whole}[{parts[1]}:{parts[0]}]"
        return
    if isinstance(node.value, ast.Subscript):
        yield 1.5, f"({text(node.value.value)})[{index}][{text(node.value.slice)}]"
    if is_read and scope.kind(node.value) in ("list", ""):
        yield 2.8, f"{whole}.pop({index})"
        if index in ("0", "-1") and (choice := scope.words.imported("random", "choice")):
            yield 3.5, f"{choice}{whole}"
    if is_read:
        yield 2.8, f"({index})"
        if kind := scope.kind(node):
            yield from ((2.9, name) for name in scope.names(node.lineno - 1) if scope.held(name) == kind)
    if has_crashed:
        yield 1.5, f"{whole}[({index})[0]][({index})[1]]"
        if is_read:
            yield 1.5, f"{whole}({index})"
            yield from ((3, f"{whole}.get(({index}), {usual})") for usual in ("None", "0", "float('inf')"))


def _comparison(node: ast.Compare, scope: Scope) -> Changes:
    words = [f"({scope.listing.text(node.left)})"]
    for operator, operand in zip(node.ops, node.comparators, strict=True):
        words += [SIGNS[type(operator)], f"({scope.listing.text(operand)})"]
    for i in range(1, len(words), 2):
        for sign, cost in MEANT[words[i]].items():
            if not (words[i].startswith("is") and words[i + 1] == "(None)" and "=" in sign):
                yield cost, f"({' '.join([*words[:i], sign, *words[i + 1 :]])})"
    if len(words) == 3 and "str" in (scope.kind(node.left), scope.kind(node.comparators[0])):  # numbers as texts
        yield from ((2.2, f"({kind}{words[0]} {words[1]} {kind}{words[2]})") for kind in ("int", "float"))
    if words[1].endswith("in"):
        yield 3, f"({words[2]} {words[1]} {words[0]})"


def _logic(node: ast.BoolOp, scope: Scope) -> Changes:
    parts, sign = [f"({scope.listing.text(value)})" for value in node.values], f" {SIGNS[type(node.op)]} "
    yield 1.8, f"({(' or ' if sign == ' and ' else ' and ').join(parts)})"
    yield from ((2, f"({sign.join(others)})") for others in _swapped(parts))
    if scope.kind(node.values[0]) in ("set", ""):
        yield 3, f"({(' & ' if sign == ' and ' else ' | ').join(parts)})"
    yield from ((2.8, f"({sign.join(parts[:i] + parts[i + 1 :])})") for i in range(len(parts)))
    for i, value in enumerate(node.values):
        if isinstance(value, ast.BoolOp) and len(parts) == len(value.values) == 2:  # `a and b or c`
            a, b = (f"({scope.listing.text(inner)})" for inner in value.values)
            inner = SIGNS[type(value.op)]
            yield 2, f"(({parts[0]}{sign}{a}) {inner} {b})" if i else f"({a} {inner} ({b}{sign}{parts[1]}))"


def _arithmetic(node: ast.BinOp, scope: Scope) -> Changes:
    def text(part: ast.expr) -> str:
        return f"({scope.listing.text(part)})"

    left, sign, right = text(node.left), SIGNS.get(type(node.op)), text(node.right)
    if sign is None:
        return
    is_number = scope.kind(node) in (NUMBER, "")
    yield from ((cost, f"({left} {other} {right})") for other, cost in MEANT[sign].items() if is_number)
    yield from (
        (2 if isinstance(gone, ast.Constant) else 3, kept) for kept, gone in ((left, node.right), (right, node.left))
    )
    if sign not in "+*" or scope.kind(node) != NUMBER:
        yield 2.3, f"({right} {sign} {left})"
    if isinstance(inner := node.left, ast.BinOp) and (first := SIGNS.get(type(inner.op))):
        yield 2.2, f"({text(inner.left)} {first} ({text(inner.right)} {sign} {right}))"
    if isinstance(inner := node.right, ast.BinOp) and (second := SIGNS.get(type(inner.op))):
        yield 2.2, f"(({left} {sign} {text(inner.left)}) {second} {text(inner.right)})"


def _display(node: ast.Tuple | ast.List | ast.Set | ast.Dict, scope: Scope) -> Changes:
    kind = scope.kind(node)
    if isinstance(node, ast.Dict):
        items = [
            f"{scope.listing.text(k)}: {scope.listing.text(v)}"
            for k, v in zip(node.keys, node.values, strict=True)
            if k
        ]
    else:
        items = [scope.listing.text(item) for item in node.elts]
    opening, closing = {"tuple": ("(", ")"), "list": ("[", "]")}.get(kind, ("{", "}"))

    def shown(others: list[str]) -> str:
        return opening + "".join(f"{other}, " for other in others) + closing

    if kind in SEQUENCES:
        yield from ((1.8, shown(others)) for others in _swapped(items))
    if not isinstance(getattr(node, "ctx", ast.Load()), ast.Load):
        return
    if not items:
        yield from _filled(kind, scope, node.lineno - 1)
        yield from ((2.5, other) for other in ("set()", "[]", "{}") if other != opening + closing)
    elif len(items) == 1:
        yield 3, opening + closing
        if kind != "dict":
            yield 2.5, f"({items[0]})"
            yield 2.8, shown([f"[{items[0]}]"])
    elif kind == "list":
        yield from ((2, f"({', '.join(items)})"), (2.2, f"[({', '.join(items)})]"))
    if kind != "dict" and all(item.isdecimal() for item in items) and len(items) > 1:  # a number is missing, or spare
        missing = [str(number) for number in range(len(items) + 1) if str(number) not in items]
        yield from ((2.5, shown([*items, other])) for other in missing)
        yield from ((3, shown(items[:i] + items[i + 1 :])) for i in range(len(items)))


def _filled(kind: str, scope: Scope, row: int) -> Changes:
    """A container that should not have begun empty."""
    for name in scope.names(row):
        if kind == "dict":
            yield from ((2.4, f"{{{name}: {value}}}") for value in ("None", "0", "True", name))
        else:
            yield 2.2, {"set": "{%s}", "list": "[%s]"}.get(kind, f"{kind}([%s])") % name
    for name in scope.containers(row):
        yield 3.2, f"{kind}({name})"


def _wrapped(node: ast.expr, scope: Scope, has_crashed: bool) -> Changes:
    parent, text = scope.listing.parent[node], f"({scope.listing.text(node)})"
    if text == "(self)" or isinstance(parent, ast.Expr) or getattr(parent, "func", None) is node:
        return
    kind, row = scope.kind(node), node.lineno - 1
    is_result, is_looped = isinstance(parent, ast.Return), getattr(parent, "iter", None) is node
    is_operand = isinstance(parent, ast.BoolOp | ast.UnaryOp)
    if is_operand or getattr(parent, "test", None) is node or (is_result and kind in ("bool", "")):
        if not isinstance(node, ast.Compare | ast.UnaryOp):
            yield 2.6, f"(not {text})"
        if kind != "bool":
            yield 1.6, f"({text} is not None)"
        if not is_result:
            return
    if kind in ("bool", "other") and not is_looped:
        return
    is_whole = isinstance(parent, ast.Attribute | ast.Subscript) and parent.value is node
    if kind in (NUMBER, "") and not is_whole and not is_looped:
        cost = 2.3 if kind else 3.2
        yield from ((cost, f"({text} {change})") for change in ("+ 1", "- 1"))
        if is_result or isinstance(parent, ast.Compare):
            yield from ((cost + 0.2, f"({text} {change})") for change in ("// 2", "* 2"))
        if isinstance(node, ast.BinOp):
            yield 3, f"abs{text}"
        if kind:
            yield 4.2, f"(-{text})"
    if kind in (*SEQUENCES, *CONTAINERS, "") and not is_whole:
        if is_result or is_looped:
            yield (2.4 if isinstance(node, ast.Call) else 1.5) if is_result else 3, f"{text}[::-1]"
            yield from ((2.8, f"{text}[{part}]") for part in ("1:", ":-1"))
            yield 3.5, f"sorted{text}"
        if kind != "tuple" and (is_looped or isinstance(node, ast.Name | ast.Attribute | ast.Subscript)):
            yield 1.5 if is_looped else 2.5 if kind else 4, f"list{text}" if is_looped else f"{text}.copy()"
        if kind == "str":
            yield from ((3, f"{text}.{method}()") for method in ("lower", "strip", "split"))
    if is_result:
        yield from ((2.6, other) for other in (f"[{text}]", f"len{text}", "None"))
        for name in scope.names(row) if kind in ("list", "") else ():
            if scope.held(name) not in CONTAINERS:
                yield from ((3.4, other) for other in (f"([{name}] + {text})", f"({text} + [{name}])"))
    if has_crashed:
        functions = ("range", "enumerate") if is_looped else ("tuple", "list", "len", "str", "int")
        yield from ((2.4, f"{function}{text}") for function in functions)
        yield from ((2.8, f"{text}[{index}]") for index in (0, 1, -1))
        yield 2.2, f"range(len{text})" if is_looped else f"[{text}]"
        if kind == "dict":
            yield from ((2.4, f"{text}.{method}()") for method in ("items", "values"))
        return
    if kind == "str" and not is_whole:
        yield from ((2.8, f"{function}{text}") for function in ("int", "float"))
    if isinstance(parent, ast.Assign | ast.Return):
        yield from ((3.6, f"{function}{text}") for function in ("str", "int", "tuple", "list"))
    if isinstance(node, ast.Name) and not is_whole:  # a key, where its value was meant
        for other in scope.holding("dict", row):
            if scope.held(other) and scope.held(f"{other}[]") == kind == scope.held(f"{other}{{}}"):
                yield 4, f"{other}[{node.id}]"


def _swapped(items: list[str]) -> Iterator[list[str]]:
    for i, j in combinations(range(min(len(items), 5)), 2):
        if items[i] != items[j]:
            yield [*items[:i], items[j], *items[i + 1 : j], items[i], *items[j + 1 :]]
