"""Join files of solutions into one program, in which each file still has a namespace of its own.

A name that would mean something else beside another file's is given that file's name as an ending.
"""

import ast
import builtins
import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from grader.core.source import parsed
from grader.course.folder.source_file import Definition, SourceFile
from grader.course.snippets import class_named, merged, span

_Bindings = dict[str, list[ast.AST]]


def joined(
    files: Sequence[SourceFile], owners: Mapping[str, SourceFile], class_name: str, main: SourceFile | None
) -> str:
    """`owners` has the file of each exercise, by `NAME` or `CLASS.NAME`. `main` is the one that runs as a program."""
    taken = {name: _bindings(file.tree, class_name).get(name, []) for name, file in owners.items()}
    hidden = {name for file in files for name in _bindings(file.tree, class_name) if name in vars(builtins)}
    program = ""
    for file in sorted(files, key=lambda file: file is main):
        own = _bindings(file.tree, class_name)
        keeps = {name for name, owner in owners.items() if owner is file}
        clashing = _clashing(own, taken, keeps)
        taken = own | taken
        text = file.text if main in (None, file) else _without_trial(file)
        shadowed = {node.id for node in global_names(file.tree) if node.id in hidden and node.id not in own}
        if clashing or shadowed:
            text = _renamed(text, clashing, shadowed, re.sub(r"\W", "_", file.path.stem), class_name)
        program = merged(program, text, class_name) if program else text
    return program


def global_names(node: ast.AST, local: Collection[str] = ()) -> Iterator[ast.Name]:
    """Each name in it that is not a function's own."""
    if isinstance(node, ast.FunctionDef | ast.Lambda):
        parts = list(ast.walk(node))
        own = {part.arg for part in parts if isinstance(part, ast.arg)}
        own |= {name for part in parts if part is not node for name in _bound_by(part)}
        own -= {name for part in parts if isinstance(part, ast.Global) for name in part.names}
        local = {*local, *own}
    if isinstance(node, ast.Name) and node.id not in local:
        yield node
    for child in ast.iter_child_nodes(node):
        yield from global_names(child, local)


def bound_in(statement: ast.stmt) -> set[str]:
    """The names that a statement gives a value in the scope where it stands."""
    if isinstance(statement, Definition):
        return {statement.name}
    return {name for part in ast.walk(statement) for name in _bound_by(part)}


def is_trial(statement: ast.stmt) -> bool:
    """Whether this is `if __name__ == "__main__":`."""
    return isinstance(statement, ast.If) and "__name__" in ast.unparse(statement.test)


def _bound_by(node: ast.AST) -> list[str]:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.ClassDef(name):
            return [name]
        case ast.alias(name, asname):
            return [asname or name.partition(".")[0]]
    return []


def _bindings(module: ast.Module, class_name: str) -> _Bindings:
    found: _Bindings = {}
    shared = class_named(module, class_name)
    for prefix, body in (("", module.body), (f"{class_name}.", shared.body if shared else [])):
        for statement in body:
            if isinstance(statement, ast.Import | ast.ImportFrom):
                for alias in statement.names:
                    alone = ast.ImportFrom(getattr(statement, "module", None), [alias], 0)
                    found.setdefault(prefix + _bound_by(alias)[0], []).append(alone)
            elif statement is not shared and not is_trial(statement):
                for name in bound_in(statement):
                    found.setdefault(prefix + name, []).append(statement)
    return found


def _clashing(own: _Bindings, taken: _Bindings, keeps: set[str]) -> set[str]:
    """A copy of the same definition may share its name, unless it uses one that differs."""
    shared = {name for name in own.keys() & taken.keys() - keeps if not name.endswith(("__", "*"))}
    clashing = {name for name in shared if [*map(ast.dump, own[name])] != [*map(ast.dump, taken[name])]}
    while more := {name for name in shared - clashing if _mentions(own[name], clashing)}:
        clashing |= more
    return clashing


def _mentions(nodes: list[ast.AST], names: set[str]) -> bool:
    words = {getattr(part, "id", None) or getattr(part, "attr", None) for node in nodes for part in ast.walk(node)}
    return any(name.rpartition(".")[2] in words for name in names)


def _without_trial(file: SourceFile) -> str:
    lines = file.text.split("\n")
    for statement in reversed(file.tree.body):
        if is_trial(statement):
            del lines[span(statement)]
    return "\n".join(lines)


def _renamed(text: str, clashing: set[str], shadowed: set[str], ending: str, class_name: str) -> str:
    module = parsed(text)
    new = {name: f"{name.rpartition('.')[2]}_{ending}" for name in clashing | shadowed}
    shared = class_named(module, class_name)
    for name in list(global_names(module)):
        name.id = new.get(name.id, name.id)
    for statement in module.body:
        if isinstance(statement, Definition):
            statement.name = new.get(statement.name, statement.name)
        for alias in statement.names if isinstance(statement, ast.Import | ast.ImportFrom) else ():
            alias.asname = new.get(_bound_by(alias)[0], alias.asname)
    for member in shared.body if shared else ():
        if isinstance(member, Definition):
            member.name = new.get(f"{class_name}.{member.name}", member.name)
        for target in getattr(member, "targets", ()):
            if isinstance(target, ast.Name):
                target.id = new.get(f"{class_name}.{target.id}", target.id)
    for node in ast.walk(module):
        if isinstance(node, ast.Attribute):
            node.attr = new.get(f"{class_name}.{node.attr}", node.attr)
        elif isinstance(node, ast.Global):
            node.names = [new.get(name, name) for name in node.names]
    imports = [f"from builtins import {name} as {new[name]}\n" for name in sorted(shadowed)]
    return "".join(imports) + ast.unparse(module) + "\n"
