"""Slips that are common in any Python code. Each is a pattern with its cure, and speaks only if the cure works.

The slip search tries the same cures before its own edits, and so does not make them itself.
"""

import ast
import re
from ast import unparse
from collections.abc import Collection, Iterator
from copy import copy
from itertools import chain

from grader.core.message import Message
from grader.course.evidence import Cause, Code, Suspect, name_of, owner_of, quoted, within

_IN_PLACE = ("reverse", "sort", "append", "appendleft", "extend", "insert", "remove", "add", "update", "shuffle")
_RESIZING = ("remove", "pop", "append", "insert", "popleft", "add", "discard")
_HEAPQ = "__import__('heapq')"
_OF_COLLECTIONS = ("pop", "popleft", "reverse", "sort", "copy", "clear", "items", "keys", "values", "empty", "random")


def suspects(code: Code, methods: Collection[str]) -> Iterator[Suspect]:
    return chain(_not_called(code, methods), *(find(code) for find in (*_HARDLY_EVER_MEANT, *_SOMETIMES_MEANT)))


def common_slip(code: Code, methods: Collection[str]) -> Message | None:
    """What is hardly ever meant need only mend the failed check, since there may be a second fault."""
    odd = chain(_not_called(code, methods), *(find(code) for find in _HARDLY_EVER_MEANT))
    return code.confirmed(odd, wholly=False) or code.confirmed(chain(*(find(code) for find in _SOMETIMES_MEANT)))


def returns_nothing(function: ast.FunctionDef, code: Code) -> bool:
    ends: list[ast.AST] = [
        *within(function, ast.Return),
        *within(function, ast.Yield),
        *within(function, ast.YieldFrom),
    ]
    own = (end for end in ends if next(n for n in code.around(end) if isinstance(n, ast.FunctionDef)) is function)
    return all(re.fullmatch(r"return( None| print\(.*)?", unparse(end)) for end in own)


def silent_helper(code: Code) -> Message | None:
    """Its answer is used, but it gives none."""
    for function in code.nodes(ast.FunctionDef):
        uses = (call for call in code.calls(function.name) if function not in code.around(call))
        for call in uses if returns_nothing(function, code) else ():
            if not isinstance(code.parent(call), ast.Expr | ast.Lambda | ast.ListComp):
                return _cause("silent_helper", call, name=function.name)
    return None


def none_kept(code: Code) -> Message | None:
    return next((cause for cause, _ in _none_from_in_place(code)), None)


def idle_code(code: Code) -> Message | None:
    """What cannot have been meant is worth a word even if mending it is not enough, as when there are two faults."""
    found = (cause for find in (_compares_for_assigns, _none_from_in_place, _result_dropped) for cause, _ in find(code))
    return next((cause for cause in found if not cause.key.endswith("answer_dropped")), None)


def _cause(key: str, node: ast.stmt | ast.expr, **values: object) -> Cause:
    return Cause(f"run.cause.{key}", node, **values)


def _resized(code: Code) -> set[str]:
    return {owner_of(call) for call in code.calls(*_RESIZING)}


def _not_called(code: Code, methods: Collection[str]) -> Iterator[Suspect]:
    def is_bare(node: ast.Attribute) -> bool:
        parent = code.parent(node)
        is_used = isinstance(parent, ast.Attribute | ast.keyword) or getattr(parent, "func", None) is node
        return not is_used and isinstance(node.ctx, ast.Load) and (node.attr in methods or node.attr in _OF_COLLECTIONS)

    if bare := [node for node in code.nodes(ast.Attribute) if is_bare(node)]:
        yield _cause("no_brackets", bare[0]), {node: f"{unparse(node)}()" for node in bare}


def _compares_for_assigns(code: Code) -> Iterator[Suspect]:
    idle = {}
    for statement in code.nodes(ast.Expr):
        if isinstance(test := statement.value, ast.Compare) and [*map(type, test.ops)] == [ast.Eq]:
            idle[statement] = f"{unparse(test.left)} = {unparse(test.comparators[0])}"
    if idle:
        yield _cause("compares", next(iter(idle))), idle


def _none_from_in_place(code: Code) -> Iterator[Suspect]:
    cures = {}
    for call in code.calls(*_IN_PLACE):
        is_kept = isinstance(code.parent(call), ast.Assign | ast.Return | ast.Call | ast.For | ast.Tuple | ast.BinOp)
        if isinstance(call.func, ast.Attribute) and is_kept and name_of(call.func.value) != "self":
            subject = call.args[0] if call.func.attr == "shuffle" and call.args else call.func.value
            cures[call] = f"({unparse(call)}, {unparse(subject)})[1]"
            cause = _cause("gives_none", call, method=call.func.attr)
            if isinstance(user := code.parent(call), ast.Assign | ast.Return):
                use = unparse(user).removesuffix(unparse(call))
                is_idle = use == f"{unparse(subject)} = "
                yield cause, {user: unparse(call) + f"\n{use}{unparse(subject)}" * (not is_idle)}
            else:
                yield cause, {call: cures[call]}
            if call.func.attr == "append" and call.args:
                yield cause, {call: f"({unparse(subject)} + [{unparse(call.args[0])}])"}
    if len(cures) > 1:
        yield cause, cures


def _result_dropped(code: Code) -> Iterator[Suspect]:
    own = {function.name: function for function in code.nodes(ast.FunctionDef)}
    for statement in code.nodes(ast.Expr):
        cause, text = _cause("dropped", statement), unparse(statement)
        match statement.value:
            case ast.Call(ast.Name("sorted" | "reversed"), [kept, *_]) | ast.Subscript(kept, ast.Slice()):
                yield cause, {statement: f"{unparse(kept)} = list({text})"}
            case ast.BinOp(kept) | ast.Call(ast.Attribute(kept, "union" | "replace" | "strip" | "lower" | "upper")):
                yield cause, {statement: f"{unparse(kept)} = {text}"}
            case ast.Call(function) if name_of(function) in own:
                if any(end.value for end in within(own[name_of(function)], ast.Return)):
                    cause = _cause("answer_dropped", statement)
                    yield cause, {statement: f"if (_found := {text}): return _found"}
                    yield cause, {statement: f"return {text}"}


def _debugging_line(code: Code) -> Iterator[Suspect]:
    lines = [(node, "dear_assert") for node in code.nodes(ast.Assert)]
    for statement, key in [*lines, *((code.parent(call), "busy_print") for call in code.calls("print"))]:
        if isinstance(statement, ast.Assert | ast.Expr):
            calls = [call for call in within(statement, ast.Call) if name_of(call.func) not in ("print", "len", "str")]
            if calls:
                yield _cause(key, statement, call=unparse(calls[0])), {statement: "pass"}


def _shared_rows(code: Code) -> Iterator[Suspect]:
    shared: dict[ast.expr, str] = {}
    for product in code.nodes(ast.BinOp):
        match product:
            case ast.BinOp(ast.List([ast.List() | ast.BinOp(ast.List()) | ast.ListComp() as row]), ast.Mult(), count):
                if not shared.keys() & set(code.around(product)):
                    shared[product] = f"[{unparse(row)} for _ in range({unparse(count)})]"
    if shared:
        yield _cause("shared_rows", next(iter(shared))), shared


def _not_copied(code: Code) -> Iterator[Suspect]:
    altered = _resized(code)
    altered |= {unparse(node.target) for node in code.nodes(ast.AugAssign)}
    for statement in code.nodes(ast.Assign):
        names, value = [unparse(target) for target in statement.targets], unparse(statement.value)
        if altered.intersection(names) and (len(names) > 1 or isinstance(statement.value, ast.Name | ast.Subscript)):
            cure = "; ".join(f"{name} = {value}.copy()" for name in names)
            yield _cause("same_list", statement), {statement: cure}


def _grown_in_place(code: Code) -> Iterator[Suspect]:
    """A list is made longer and handed on in the next line, as if each round had its own."""
    for call in code.calls("append"):
        name, statement = owner_of(call), code.parent(call)
        following = code.statement_at(call.lineno + 1)
        if not following or following.lineno <= call.lineno or not code.loops_around(call):
            continue
        uses = [node for node in within(following, ast.Name) if node.id == name and _is_handed_on(node, code)]
        if isinstance(statement, ast.Expr) and call.args and uses:
            cure = dict.fromkeys(uses, f"({name} + [{unparse(call.args[0])}])")
            yield _cause("grown_in_place", call, name=name), {statement: "pass", **cure}


def _is_handed_on(name: ast.Name, code: Code) -> bool:
    parent = code.parent(name)
    is_passed = isinstance(parent, ast.Call) and name_of(parent.func) not in ("len", "print")
    return isinstance(name.ctx, ast.Load) and (is_passed or isinstance(parent, ast.Tuple | ast.List | ast.Assign))


def _changed_in_loop(code: Code) -> Iterator[Suspect]:
    for loop in code.nodes(ast.For):
        name = unparse(loop.iter)
        for call in code.calls(*_RESIZING):
            if owner_of(call) == name and loop in code.around(call):
                yield _cause("changed_in_loop", call, name=name), {loop.iter: f"list({name})"}
                break


def _returns_in_first_round(code: Code) -> Iterator[Suspect]:
    """The `return` that belongs after a loop stands at its end, bare or under an `else`."""
    loops: list[ast.For | ast.While] = [*code.nodes(ast.For), *code.nodes(ast.While)]
    for loop in loops:
        end = loop.body[-1]
        while isinstance(end, ast.If) and end.orelse:
            end = end.orelse[-1]
        if isinstance(end, ast.Return):
            for outer in code.loops_around(end):
                if outer.end_lineno == end.end_lineno:
                    text = unparse(_without(outer, end))
                    yield _cause("early_return", end), {outer: f"{text}\n{unparse(end)}"}


def _breaks_too_soon(code: Code) -> Iterator[Suspect]:
    for statement in code.nodes(ast.Break):
        if loops := code.loops_around(statement):
            yield _cause("breaks_too_soon", statement, loop=quoted(loops[0])), {statement: "continue"}


def _without(tree: ast.AST, statement: ast.stmt) -> ast.AST:
    """A copy, with `pass` for that statement."""
    if tree is statement:
        return ast.Pass()
    other = copy(tree)
    for block in ("body", "orelse"):
        if isinstance(tree, ast.stmt) and hasattr(tree, block):
            setattr(other, block, [_without(inner, statement) for inner in getattr(tree, block)])
    return other


def _reset_in_loop(code: Code) -> Iterator[Suspect]:
    for statement in code.nodes(ast.Assign):
        is_fresh = unparse(statement.value) in ("0", "[]", "{}", "set()", "dict()", "list()")
        if is_fresh and isinstance(statement.targets[0], ast.Name) and (loops := code.loops_around(statement)):
            name = statement.targets[0].id
            if any(unparse(node.value) == name for node in within(loops[-1], ast.Assign)):
                continue  # it is handed on, so each round is meant to make a new one
            cure = f"{unparse(statement)}\n{unparse(_without(loops[-1], statement))}"
            yield _cause("reset_in_loop", statement, name=name), {loops[-1]: cure}


def _overwrites_sum(code: Code) -> Iterator[Suspect]:
    zeros = {unparse(node.targets[0]) for node in code.nodes(ast.Assign) if unparse(node.value) == "0"}
    by_name: dict[str, list[ast.Assign]] = {}
    for statement in code.nodes(ast.Assign):
        name = unparse(statement.targets[0])
        is_new = name not in map(unparse, within(statement.value, ast.Name)) and unparse(statement.value) != "0"
        if name in zeros and is_new and code.loops_around(statement):
            by_name.setdefault(name, []).append(statement)
    for name, statements in by_name.items():
        key = "equals_plus" if isinstance(statements[0].value, ast.UnaryOp) else "overwrites_sum"
        yield _cause(key, statements[0], name=name), {one: f"{name} += {unparse(one.value)}" for one in statements}


def _overwritten_in_loop(code: Code) -> Iterator[Suspect]:
    """A `for` works from a value, and its own body moves that value on."""
    stored = (node for node in code.nodes(ast.Name) if isinstance(node.ctx, ast.Store))
    for target in stored:
        statement, loops = code.statement_at(target.lineno), code.loops_around(target)
        if isinstance(statement, ast.Assign | ast.AugAssign) and loops and isinstance(loop := loops[0], ast.For):
            reads = {name.id for name in within(statement.value, ast.Name)}
            is_read_on = sum(name.id == target.id for name in within(loop, ast.Name)) > 1
            moves_on = target.id in reads or (isinstance(statement, ast.AugAssign) and is_read_on)
            if moves_on and within(statement.value, ast.Call) + within(statement.value, ast.Tuple):
                head, body = unparse(loop).split("\n", 1)
                cure = f"_kept = {target.id}\n{head}\n    {target.id} = _kept\n{body}"
                yield _cause("overwritten_in_loop", statement, name=target.id), {loop: cure}


def _pops_another(code: Code) -> Iterator[Suspect]:
    for call in code.calls("pop"):
        if isinstance(code.parent(call), ast.Expr) and unparse(call).endswith(("()", "(0)", "(-1)")):
            items = owner_of(call)
            chosen = (node for node in code.nodes(ast.Assign) if items in map(unparse, within(node.value, ast.Name)))
            for name in dict.fromkeys(unparse(node.targets[0]) for node in chosen if code.loops_around(node)):
                yield _cause("pops_another", call, name=name), {call: f"{items}.remove({name})"}


def _heap_as_list(code: Code) -> Iterator[Suspect]:
    uses = {unparse(call.args[0]): owner_of(call) for call in code.calls("heappush", "heappop") if call.args}
    for heap, module in sorted(uses.items()):
        for call in code.calls("pop", "append"):
            if owner_of(call) == heap and (call.args or name_of(call.func) == "pop"):
                is_push = name_of(call.func) == "append"
                cure = f"heappush({heap}, {unparse(call.args[0])})" if is_push else f"heappop({heap})"
                yield _cause("heap_as_list", call, name=heap), {call: f"{module or _HEAPQ}.{cure}"}


def _may_be_whole(test: ast.Compare, right: ast.Call) -> bool:
    return name_of(right.func) not in ("len", name_of(getattr(test.left, "func", test)))


def _odd_tests(code: Code) -> Iterator[Suspect]:
    collections = _resized(code)
    for test in code.nodes(ast.Compare):
        left, right = unparse(test.left), test.comparators[0]
        if isinstance(test.ops[0], ast.Is | ast.IsNot) and unparse(right) not in ("None", "True", "False"):
            sign = "==" if isinstance(test.ops[0], ast.Is) else "!="
            yield _cause("is_for_equals", test), {test: f"{left} {sign} {unparse(right)}"}
        if unparse(right) == "None" and left in collections:
            cure = f"(not {left})" if isinstance(test.ops[0], ast.Eq | ast.Is) else f"bool({left})"
            yield _cause("none_for_empty", test, name=left), {test: cure}
        if isinstance(right, ast.Constant) and right.value in ("True", "False", "None"):
            yield _cause("truth_in_quotes", test), {right: str(right.value)}
        if isinstance(test.ops[0], ast.Eq | ast.NotEq) and isinstance(right, ast.Call) and _may_be_whole(test, right):
            word = "in" if isinstance(test.ops[0], ast.Eq) else "not in"
            yield _cause("item_or_whole", test), {test: f"{left} {word} {unparse(right)}"}
        if unparse(right) == "0" and left in collections:
            yield _cause("list_for_length", test, name=left), {test.left: f"len({left})"}


def _half_tests(code: Code) -> Iterator[Suspect]:
    for both in code.nodes(ast.BoolOp):
        word = " and " if isinstance(both.op, ast.And) else " or "
        match both.values:
            case [ast.Compare(first, [operator], [_]) as test, ast.Name() | ast.Constant() as bare, *more]:
                is_bare = (isinstance(value, ast.Name | ast.Constant) for value in more)
                rest = [bare, *more] if all(is_bare) else []
                others = [ast.Compare(first, [operator], [value]) for value in rest]
            case [ast.Name() | ast.Subscript() as bare, ast.Compare(_, [operator], [second]) as test]:
                others = [ast.Compare(bare, [operator], [second])]
            case _:
                others = []
        if others:
            cause = _cause("half_a_test", both, name=unparse(bare))
            yield cause, {both: word.join(map(unparse, [test, *others]))}
            if both.values[0] is bare:
                yield cause, {both: unparse(ast.Compare(ast.Tuple([bare, test.left]), test.ops, test.comparators))}


def _spread(code: Code) -> Iterator[Suspect]:
    """The parts of an item go into a collection, where the item should."""
    for call in code.calls("set", "list", "deque"):
        match call.args:
            case [ast.Name() | ast.Tuple() as item]:
                yield _cause("spread", call, name=unparse(item)), {item: f"[{unparse(item)}]"}
    for statement in code.nodes(ast.AugAssign):
        if isinstance(statement.op, ast.Add) and isinstance(value := statement.value, ast.Name | ast.Tuple | ast.Call):
            yield _cause("spread", statement, name=unparse(value)), {value: f"[{unparse(value)}]"}
    for call in code.calls("extend", "update"):
        yield from ((_cause("spread", call, name=unparse(item)), {item: f"[{unparse(item)}]"}) for item in call.args)


def _nested(code: Code) -> Iterator[Suspect]:
    """A whole list goes in as one item, where its items should."""
    for call in code.calls("append", "add"):
        if call.args and isinstance(item := call.args[0], ast.Call | ast.ListComp) and _gives_a_list(item, code):
            method = "extend" if name_of(call.func) == "append" else "update"
            cure = f"{owner_of(call)}.{method}"
            yield _cause("nested", call, name=unparse(item)), {call.func: cure}


def _gives_a_list(node: ast.expr, code: Code) -> bool:
    return isinstance(node, ast.ListComp) or name_of(getattr(node, "func", node)) in (f.name for f in code.functions)


def _arguments_out_of_order(code: Code) -> Iterator[Suspect]:
    for function in code.nodes(ast.FunctionDef):
        wanted = [arg.arg for arg in function.args.args if arg.arg != "self"]
        for call in code.calls(function.name):
            if (given := [unparse(arg) for arg in call.args]) != wanted and sorted(given) == sorted(wanted):
                cause = _cause("out_of_order", call, name=function.name, params=", ".join(wanted))
                yield cause, dict(zip(call.args, wanted, strict=True))


def _lists_for_tuples(code: Code) -> Iterator[Suspect]:
    def is_pair(node: ast.List) -> bool:
        is_flat = not any(isinstance(item, ast.List | ast.Tuple | ast.Starred) for item in node.elts)
        return len(node.elts) == 2 and is_flat and isinstance(node.ctx, ast.Load)

    pairs = {node: f"({unparse(node)[1:-1]})" for node in code.nodes(ast.List) if is_pair(node)}
    if pairs:
        yield _cause("list_for_tuple", next(iter(pairs))), pairs
    if len(pairs) > 1:
        yield from ((_cause("list_for_tuple", node), {node: text}) for node, text in pairs.items())


_HARDLY_EVER_MEANT = (
    _compares_for_assigns,
    _none_from_in_place,
    _shared_rows,
    _returns_in_first_round,
    _debugging_line,
)
_SOMETIMES_MEANT = (
    _odd_tests,
    _half_tests,
    _result_dropped,
    _not_copied,
    _grown_in_place,
    _changed_in_loop,
    _overwrites_sum,
    _lists_for_tuples,
    _reset_in_loop,
    _spread,
    _nested,
    _arguments_out_of_order,
    _overwritten_in_loop,
    _pops_another,
    _heap_as_list,
    _breaks_too_soon,
)
