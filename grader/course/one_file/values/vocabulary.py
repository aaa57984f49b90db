"""The numbers and strings that a solution and its examples name."""

import ast
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from grader.course.folder.namespaces import bound_in, global_names
from grader.course.one_file.shapes import Shape
from grader.course.one_file.signature import Signature

_LARGEST_BOUND = 10_000  # an assert may allow far more than a beginner's loop can count to
_LARGEST_POWER = 64
_DIGITS = ("1", "2", "3", "5", "10", "11", "12", "15", "16", "21", "30")
_NAMES = (
    ("Ann", "Anna", "Ben", "Bo", "Carla", "Dan", "Eve", "Ida", "Max", "Noah", "Tim", "Zoe"),
    ("Ash", "Aspen", "Birch", "Cedar", "Elm", "Fir", "Larch", "Oak", "Pine", "Yew"),
)


class Vocabulary:
    def __init__(self, signature: Signature, data: Collection[str] = ()) -> None:
        """`data` has the names of the course's data files."""
        constants = list(_constants(_used_by(signature)))
        shapes = list(dict.fromkeys(signature.shape.within()))
        self.numbers: list[float] = list(dict.fromkeys(v for v, _ in constants if not isinstance(v, str)))
        self.divisors = [value for value, divides in constants if divides and isinstance(value, int) and value > 1]
        self.strings = list(dict.fromkeys(v for v, _ in constants if isinstance(v, str) and 0 < len(v) <= 70))
        self.example_numbers = [n for shape in shapes if shape.kind in (int, float) for n in shape.examples]
        texts = [shape for shape in shapes if shape.kind is str]
        self.example_strings = [text for shape in texts for text in shape.examples]
        self.special_letters = special_letters_in(signature.statement)
        self.minds_case = bool(re.search(r"\.(lower|upper|casefold)\b", signature.file.text))
        self.closed: dict[Shape, list[str]] = {}
        """For a string that names something, such as the month of a date, the values that look like its examples."""
        for number, column in enumerate(shape for shape in texts if shape.is_column and shape.examples):
            self.closed[column] = self._like(column.examples, _NAMES[number % len(_NAMES)])
        for shape in (shape for shape in texts if shape.examples and not shape.is_column):
            if like := next((v for c, v in self.closed.items() if _is_alike(shape.examples, c.examples)), None):
                self.closed[shape] = like
        self.closed |= {shape: names for shape in texts if (names := _file_names(shape, signature, data))}
        self.letters = {
            shape
            for shape in texts
            if len(texts) > 1 and {*map(len, shape.examples)} == {1} and shape not in self.closed
        }
        """The strings that are a single character, beside another that is a text."""

    def near(self, step: float = 1) -> list[float]:
        """The named numbers, those beside them, and multiples of those that the solution divides by."""
        near = [number + offset for number in self.numbers for offset in (-step, 0, step)]
        multiples = (divisor * factor for divisor in self.divisors for factor in (2, 3, 4, 5, 19, 21))
        products = (a * b for a in self.divisors for b in self.divisors if a * b <= _LARGEST_BOUND)
        return list(dict.fromkeys([*near, *multiples, *products]))

    def _like(self, examples: list[str], names: tuple[str, ...]) -> list[str]:
        known = list(dict.fromkeys(examples))
        if all(text.isdigit() for text in known):
            return list(dict.fromkeys([*known, *_DIGITS, *filter(str.isdigit, self.strings)]))
        if {*map(len, known)} == {1} and 1 < len(known) < len(examples):  # a few kinds, each with its letter
            return list(dict.fromkeys([*known, *(text for text in self.strings if len(text) == 1 and text.isalpha())]))
        style = str.lower if all(text.islower() for text in known) else str
        others = [*map(style, names), *(text for text in self.strings if text.isalpha())]
        return list(dict.fromkeys([*known, *others, *(text.swapcase() for text in others[:4] if self.minds_case)]))


def special_letters_in(statement: str) -> list[str]:
    """Those beyond ASCII that it names, by themselves or as "umlauts". A word that merely has one names none."""
    alone = re.findall(r"(?<![\w'])[^\W\d_a-zA-Z](?!\w)|(?<=')[^\W\d_a-zA-Z](?=')", statement)
    return list(dict.fromkeys(alone or ("äöüÄÖÜ" if re.search(r"(?i)\bumlaut", statement) else "")))


def _file_names(shape: Shape, signature: Signature, data: Collection[str]) -> list[str]:
    """For a parameter that the solution opens: the files of the examples. Else any to read, or a new one to write."""
    if (mode := signature.opened.get(shape)) is None:
        return []
    return list(dict.fromkeys(shape.examples or (data if mode == "r" else ["new.txt"])))


def _is_alike(some: list[str], column: list[str]) -> bool:
    return not set(some).isdisjoint(column) or all(text.isdigit() for text in (*some, *column))


def _used_by(signature: Signature) -> list[ast.stmt]:
    """The exercise, and the helpers and constants of its file that it needs."""
    found: list[ast.stmt] = list(signature.node.body) if isinstance(signature.node, ast.Module) else [signature.node]
    for node in found:
        names = {name.id for name in global_names(node)}
        found += [other for other in signature.file.tree.body if other not in found and bound_in(other) & names]
    return found


def _constants(nodes: Any, in_assert: bool = False, divides: bool = False) -> Iterator[tuple[Any, bool]]:
    """Each with whether something is divided by it. Docstrings, annotations and error messages say nothing."""
    for node in nodes:
        match node:
            case ast.Expr(ast.Constant()) | ast.Raise() | ast.arg():
                pass
            case ast.Assert(test):
                yield from _constants([test], in_assert=True)
            case ast.Constant() | ast.UnaryOp() | ast.BinOp() if (value := _value(node)) is not None:
                if isinstance(value, str) or not in_assert or abs(value) <= _LARGEST_BOUND:
                    yield value, divides
            case (
                ast.BinOp(left, ast.Mod() | ast.FloorDiv(), right)
                | ast.AugAssign(left, ast.Mod() | ast.FloorDiv(), right)
                | ast.Call(ast.Name("divmod"), [left, right])
            ):
                yield from _constants([left], in_assert)
                yield from _constants([right], in_assert, divides=True)
            case _:
                yield from _constants(ast.iter_child_nodes(node), in_assert)


def _value(node: ast.expr) -> int | float | str | None:
    """Of a literal, or of arithmetic on small ones such as `-1` or `10**6`."""
    parts = [part for part in ast.walk(node) if isinstance(part, ast.expr)]
    exponents = [part.right for part in parts if isinstance(part, ast.BinOp) and isinstance(part.op, ast.Pow)]
    if all(isinstance(part, ast.Constant | ast.UnaryOp | ast.BinOp) for part in parts):
        with suppress(Exception):
            if all(ast.literal_eval(exponent) <= _LARGEST_POWER for exponent in exponents):
                value = eval(compile(ast.Expression(node), "", "eval"))
                return value if type(value) in (int, float, str) else None
    return None
