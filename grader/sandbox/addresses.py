"""Writes the interpreter's addresses into its WebAssembly module. It then compiles and runs faster, in the same steps.

The builder links it as a shared library, which looks up each address at each use, though all are settled by then.
No instruction changes: its imported globals become its own, with the values that the component's first module exports.
"""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import TypeVar

T = TypeVar("T")

_MODULE, _IMPORTS, _GLOBALS, _EXPORTS, _ELEMENTS, _CODE = 1, 2, 6, 7, 9, 10
_FUNCTION, _TABLE, _GLOBAL = 0, 1, 3
_END, _CONST, _ADD, _I32 = 0x0B, 0x41, 0x6A, 0x7F
_HEADER = 8
_STACK_POINTER = "__stack_pointer"
_STACK_OF_OTHERS = 32 << 10  # left at the top for the C library and the builder's runtime, which do not recurse


class _Reader(BytesIO):
    def byte(self) -> int:
        return self.read(1)[0]

    def number(self) -> int:
        """None of those read here is negative."""
        byte = self.byte()
        return byte if byte < 128 else (byte & 127) | self.number() << 7

    def sized(self) -> bytes:
        return self.read(self.number())

    def each(self, item: Callable[[], T]) -> list[T]:
        return [item() for _ in range(self.number())]

    def value(self, known: Sequence[int]) -> int:
        """Of a sum of constants and `known` globals."""
        total = 0
        while (opcode := self.byte()) != _END:
            if opcode != _ADD:
                total += self.number() if opcode == _CONST else known[self.number()]
        return total

    def global_value(self, known: Sequence[int]) -> int:
        self.read(2)  # its type
        return self.value(known)

    def imported(self) -> tuple[str, int, bytes]:
        """Its name, its kind, and the whole entry."""
        start, _, name, kind = self.tell(), self.sized(), self.sized().decode(), self.byte()
        self.read({_TABLE: 1, _GLOBAL: 2}.get(kind, 0))
        if kind != _GLOBAL:
            for _ in range(1 if kind == _FUNCTION else 1 + self.byte()):  # a type's number, or one or two limits
                self.number()
        return name, kind, self.getvalue()[start : self.tell()]


def settled(component: bytes) -> bytes:
    sections = _sections(component)
    modules = [content for kind, content in sections if kind == _MODULE]
    interpreter = max(modules, key=lambda module: len(dict(_sections(module)).get(_CODE, b"")))
    changed = _with_own_globals(interpreter, _addresses(modules[0]))
    return _joined(component, [(kind, changed if content is interpreter else content) for kind, content in sections])


def _addresses(module: bytes) -> dict[str, int]:
    """By the names that the interpreter imports them under."""
    sections = dict(_sections(module))
    defined, exported = _Reader(sections[_GLOBALS]), _Reader(sections[_EXPORTS])
    values = defined.each(lambda: defined.global_value(()))
    exports = exported.each(lambda: (exported.sized().decode(), exported.byte(), exported.number()))
    found = {name: values[number] for name, kind, number in exports if kind == _GLOBAL}
    own = {name.partition(":")[2]: value for name, value in found.items() if name.startswith("libpython")}
    bases = {f"__{name}": own[name] for name in ("memory_base", "table_base")}
    return own | bases | {_STACK_POINTER: found[_STACK_POINTER] - _STACK_OF_OTHERS}


def _with_own_globals(module: bytes, addresses: dict[str, int]) -> bytes:
    sections = _sections(module)
    imports, defined, elements = (_Reader(dict(sections)[kind]) for kind in (_IMPORTS, _GLOBALS, _ELEMENTS))
    entries = imports.each(imports.imported)
    names = [name for name, kind, _ in entries if kind == _GLOBAL]
    values = [addresses[name] for name in names]
    values += defined.each(lambda: defined.global_value(values))
    changing = names.index(_STACK_POINTER)
    new = {
        _IMPORTS: _listed([entry for _, kind, entry in entries if kind != _GLOBAL]),
        _GLOBALS: _listed([bytes([_I32, n == changing]) + _constant(value) for n, value in enumerate(values)]),
        _ELEMENTS: elements.read(2) + _constant(elements.value(values)) + elements.read(),  # one list, and its place
    }
    return _joined(module, [(kind, new.get(kind, content)) for kind, content in sections])


def _sections(binary: bytes) -> list[tuple[int, bytes]]:
    reader = _Reader(binary[_HEADER:])
    return [(kind[0], reader.sized()) for kind in iter(lambda: reader.read(1), b"")]


def _joined(old: bytes, sections: list[tuple[int, bytes]]) -> bytes:
    return old[:_HEADER] + b"".join(bytes([kind]) + _number(len(content)) + content for kind, content in sections)


def _listed(entries: list[bytes]) -> bytes:
    return _number(len(entries)) + b"".join(entries)


def _constant(value: int) -> bytes:
    return bytes([_CONST]) + _number(value, 64) + bytes([_END])


def _number(value: int, limit: int = 128) -> bytes:
    """With a `limit` of 64, it reads the same as a signed number."""
    return bytes([value]) if value < limit else bytes([value & 127 | 128]) + _number(value >> 7, limit)
