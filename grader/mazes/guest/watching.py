"""Tells what a call does to its maze, for `grader show`. The student adds nothing to their code.

The events, with spaces between them, name a cell by its number `x * height + y`:

    r7 d7   the wall to the right of cell 7, or below it, was read from `canGo`, by whatever code
    +50     that many more looks, all at walls that were told before
    p7      `pick` chose cell 7
    w7:3    the openings of cell 7 are now these bits

The outer wall is left out: `edge` never reads it, and code that reads `canGo[-1]` means nothing by it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from . import arguments

_EVENTS_A_BATCH_SIZE = 1500  # batches grow slowly: a stopped run loses next to nothing, and host calls stay few


class _Watcher:
    def __init__(self, maze: Any, tell: Callable[[str], None]) -> None:
        self.maze, self.tell, self.width, self.height = maze, tell, maze.width, maze.height
        self.size = self.width * self.height
        self.muted = self.count = self.untold = 0
        self.batch: list[str] = []
        self.seen: set[str] = set()
        # An endless run shows some rounds of its circle; after that, only what is new.
        self.repeats = dict.fromkeys(("look", "other"), 4 * self.size + 2000)
        self.openings = [self._bits(index) for index in range(self.size)]

    def note(self, event: str, kind: str = "other") -> None:
        if event in self.seen:
            if not self.repeats[kind]:
                self.untold += kind == "look"
                return
            self.repeats[kind] -= 1
        self.seen.add(event)
        self.tell_untold()
        self.batch.append(event)
        self.count += 1
        if len(self.batch) > self.count // _EVENTS_A_BATCH_SIZE:
            self.flush()

    def look(self, index: int, way: int) -> None:
        if not self.muted and ((index + 1) % self.height if way else index < self.size - self.height):
            self.note(f"d{index}" if way else f"r{index}", "look")

    def picked(self, cell: Any) -> None:
        if (index := self.index(cell)) is not None:
            self.note(f"p{index}")

    def tell_untold(self) -> None:
        if self.untold:
            self.batch.append(f"+{self.untold}")
            self.untold = 0

    def flush(self) -> None:
        if self.batch:
            self.tell(" ".join(self.batch))
            self.batch.clear()

    def index(self, cell: Any) -> int | None:
        try:
            x, y = cell[0], cell[1]
            return int(x * self.height + y) if 0 <= x < self.width and 0 <= y < self.height else None
        except Exception:
            return None

    def compare(self, *indices: int) -> None:
        """Tell which of these cells changed. It looks at the maze itself, so writing to a copy tells nothing."""
        for index in indices:
            if 0 <= index < self.size and (bits := self._bits(index)) not in (None, self.openings[index]):
                self.openings[index] = bits
                self.note(f"w{index}:{bits}")

    def _bits(self, index: int) -> int | None:
        self.muted += 1
        try:
            right, down = self.maze.canGo[index // self.height][index % self.height]
            return (1 if right else 0) + (2 if down else 0)
        except Exception:
            return None
        finally:
            self.muted -= 1

    def adopt(self) -> None:
        """Put lists that report into `canGo`. A grid that shares a list between cells must keep that fault."""
        with suppress(Exception):
            grid = self.maze.canGo
            pairs = [pair for column in grid for pair in column]
            if {*map(type, pairs)} == {list} and len({*map(id, pairs)}) == len(pairs) == self.size:
                grid[:] = [
                    _Column.at(
                        self, x * self.height, [_Pair.at(self, x * self.height + y, p) for y, p in enumerate(ps)]
                    )
                    for x, ps in enumerate(grid)
                ]


class _Reporting(list[Any]):
    __slots__ = ("first", "watcher")
    first: int
    watcher: _Watcher

    @classmethod
    def at(cls, watcher: _Watcher, first: int, items: list[Any]) -> "_Reporting":
        made = cls(items)
        made.watcher, made.first = watcher, first
        return made

    def __reduce_ex__(self, protocol: Any) -> Any:
        return list, (self.copy(),)


class _Pair(_Reporting):
    __slots__ = ()

    def __getitem__(self, way: Any) -> Any:
        value = list.__getitem__(self, way)
        for one in range(2)[way] if isinstance(way, slice) else [way % 2]:
            self.watcher.look(self.first, one)
        return value

    def __iter__(self) -> Iterator[Any]:
        return (self[way] for way in range(len(self)))

    def __contains__(self, value: object) -> bool:
        return value in iter(self)

    def __eq__(self, other: object) -> bool:
        return self.copy() == other

    def __ne__(self, other: object) -> bool:
        return self.copy() != other

    def copy(self) -> list[Any]:
        return [*self]

    def count(self, value: Any) -> int:
        return self.copy().count(value)

    def __setitem__(self, way: Any, value: Any) -> None:
        list.__setitem__(self, way, value)
        self.watcher.compare(self.first)


class _Column(_Reporting):
    __slots__ = ()

    def __setitem__(self, y: Any, value: Any) -> None:
        list.__setitem__(self, y, value)
        rows = range(len(self))[y]
        self.watcher.compare(*(self.first + row for row in (rows if isinstance(rows, range) else [rows])))


def watch(maze: Any, tell: Callable[[str], None]) -> Callable[[], None]:
    """Begin to watch `maze`, which is None for a plain function. Call the result when the call is over."""
    try:
        watcher = _Watcher(maze, tell)
        maze.__class__ = _watched_class(type(maze), watcher)
    except Exception:  # whatever the student's class is, the call itself still runs
        return lambda: None
    watcher.adopt()
    arguments.told_of_picks.append(watcher.picked)

    def finish() -> None:
        arguments.told_of_picks.clear()
        watcher.muted += 1
        watcher.seen.clear()
        watcher.compare(*range(watcher.size))
        watcher.tell_untold()
        watcher.flush()

    return finish


def _watched_class(laby: Any, watcher: _Watcher) -> type:
    def without_looks(name: str) -> Callable[..., Any]:
        def method(self: Any, *args: Any, **options: Any) -> Any:
            watcher.muted += 1
            try:
                return getattr(super(watched, self), name)(*args, **options)
            finally:
                watcher.muted -= 1
                if name == "setEdge" and (index := watcher.index(args[0] if args else options.get("c"))) is not None:
                    watcher.compare(index, index - 1, index - watcher.height)

        return method

    def set_attribute(self: Any, name: str, value: Any) -> None:
        super(watched, self).__setattr__(name, value)
        if name == "canGo" and self is watcher.maze:
            watcher.compare(*range(watcher.size))
            watcher.adopt()

    names = [name for name in ("setEdge", "__str__", "__repr__") if hasattr(laby, name)]
    members = {name: without_looks(name) for name in names} | {"__setattr__": set_attribute}
    watched: Any = type(laby.__name__, (laby,), {**members, "__slots__": (), "__module__": laby.__module__})
    return watched  # type: ignore[no-any-return]
