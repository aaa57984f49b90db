"""Put a few methods or functions into a whole program.

A snippet is Python whose `class Laby` holds methods that replace or join the program's. Its other top-level
code goes above the class, and replaces the program's functions of the same names.
"""

import ast


def merged(program: str, snippet: str) -> str:
    old, new = ast.parse(program), ast.parse(snippet)
    lines, new_lines = program.split("\n"), snippet.split("\n")
    old_class, new_class = _laby(old), _laby(new)
    if old_class is None:
        return f"{program}\n\n{snippet}"
    edits: list[tuple[slice, list[str]]] = [(_span(node), []) for node in _replaced(old, new)]
    if new_class:
        edits += [(_span(node), []) for node in _replaced(old_class, new_class)]
        end = _span(old_class).stop
        edits.append((slice(end, end), ["", *new_lines[new_class.lineno : new_class.end_lineno]]))
        del new_lines[_span(new_class)]
    if top_level := "\n".join(new_lines).strip("\n"):
        start = _span(old_class).start
        edits.append((slice(start, start), [top_level, "", ""]))
    for span, replacement in sorted(edits, key=lambda edit: edit[0].start, reverse=True):
        lines[span] = replacement
    return "\n".join(lines)


def _laby(module: ast.Module) -> ast.ClassDef | None:
    return next((node for node in module.body if isinstance(node, ast.ClassDef) and node.name == "Laby"), None)


def _replaced(old: ast.Module | ast.ClassDef, new: ast.Module | ast.ClassDef) -> list[ast.stmt]:
    names = {node.name for node in new.body if isinstance(node, ast.FunctionDef)}
    return [node for node in old.body if isinstance(node, ast.FunctionDef) and node.name in names]


def _span(node: ast.stmt) -> slice:
    first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
    return slice(first - 1, node.end_lineno)
