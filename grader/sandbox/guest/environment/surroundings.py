"""Makes the sandbox feel like the student's own computer, with time and chance derived from the case."""

import builtins
import hashlib
import io
import operator
import os
import pprint
import random
import subprocess
import sys
import threading
import time
import types
from collections.abc import Iterator, Set
from contextlib import contextmanager
from typing import Any
from weakref import WeakKeyDictionary

from ..turtles import installing as turtles
from ..turtles.canvas import canvas
from . import disk, drawing
from .late_seeding import LateSeeding
from .output import is_seen, lines_run, pprint_unless_full, print_unless_full, screen


class WaitsForInput(BaseException):
    """Not an Exception, so that the usual loop around `int(input())` ends."""


class WaitsForEver(BaseException):
    pass


class _Now:
    seconds = 0.0
    seed = 0
    draws = 0


_chance = LateSeeding()
_seeded: WeakKeyDictionary[random.Random, None] = WeakKeyDictionary()  # a set that keeps its order
_from_top_level: list[random.Random] = []


def begin(seed: int) -> None:
    """Before each call."""
    _Now.seconds, _Now.seed, _Now.draws = 0.0, seed, 0
    lines_run.clear()
    for generator in _from_top_level:
        generator.seed()
    _chance.seed_later(seed)


def later() -> None:
    """Between two runs of one call, for code that seeds with the time."""
    _Now.seconds += 1


@contextmanager
def top_level() -> Iterator[None]:
    """It meets the same chance at every load, or a student's test code could fail at a load that was not tried out.

    A `random.Random` that it makes is seeded for each call, as the module's own is.
    """
    canvas.begin()
    _seeded.clear()
    _from_top_level.clear()
    begin(0)
    yield
    _from_top_level.extend(_seeded)


def install() -> None:
    os.environ.clear()
    sys.modules["__main__"] = types.ModuleType("__main__")
    vars(sys).update(stdout=screen, stderr=screen, __stdout__=screen, __stderr__=screen, stdin=_Keyboard())
    vars(builtins).update(print=print_unless_full, input=_read, exit=sys.exit, quit=sys.exit, __is_seen__=is_seen)
    vars(builtins).update(breakpoint=_nothing, display=print_unless_full)
    pprint.PrettyPrinter.pprint = pprint_unless_full  # type: ignore[assignment]
    vars(os)["write"] = lambda descriptor, data: screen.buffer.write(data)
    sys.meta_path.append(drawing.Libraries)
    turtles.install()
    disk.install()
    _free_time()
    _derive_chance()
    _chance.install()
    _allow_python_310()
    _allow_clearing_the_screen()
    _run_threads_in_turn()


def _nothing(*args: Any, **options: Any) -> int:
    return 0


def _read(*args: Any) -> Any:
    raise WaitsForInput


class _Keyboard(io.TextIOBase):
    read = readline = _read


def _sleep(seconds: float) -> None:
    _Now.seconds += seconds


def _free_time() -> None:
    def clock() -> float:
        _Now.seconds += 1e-4  # so that waiting in a loop ends, and a measured time is never 0
        return 1.8e9 + _Now.seconds + _Now.seed % 1_000_003

    for name in ("time", "monotonic", "perf_counter", "process_time"):
        setattr(time, name, clock)
        setattr(time, f"{name}_ns", lambda: int(clock() * 1e9))
    vars(time)["sleep"] = _sleep


def _derive_chance() -> None:
    def entropy(size: int) -> bytes:
        _Now.draws += 1
        return hashlib.shake_128(f"{_Now.seed} {_Now.draws}".encode()).digest(size)

    plain_seed, usual = random.Random.seed, int | float | str | bytes | bytearray

    def seed(self: random.Random, a: Any = None, version: int = 2) -> None:
        plain_seed(self, entropy(16) if a is None else a if isinstance(a, usual) else hash(a), version)
        _seeded[self] = None

    vars(os)["urandom"] = vars(random)["_urandom"] = entropy
    random.Random.seed = seed  # type: ignore[method-assign]
    vars(random)["seed"] = vars(random)["_inst"].seed


def _allow_python_310() -> None:
    def index(value: Any) -> int:
        if type(value) is int:
            return value
        return int(value) if isinstance(value, float) and value.is_integer() else operator.index(value)

    def sample(self: random.Random, population: Any, *args: Any, **options: Any) -> Any:
        return strict(self, tuple(population) if isinstance(population, Set) else population, *args, **options)

    strict, random.Random.sample = random.Random.sample, sample  # type: ignore[method-assign]
    vars(random).update(_index=index, sample=vars(random)["_inst"].sample)  # `randrange` and `randint` ask `_index`


def _allow_clearing_the_screen() -> None:
    def completed(args: Any = "", *more: Any, **options: Any) -> subprocess.CompletedProcess[str]:
        return subprocess.CompletedProcess(args, 0, "", "")

    vars(os).update(system=_nothing, get_terminal_size=lambda fd=1: os.terminal_size((80, 24)))
    vars(subprocess).update(run=completed, call=_nothing, check_call=_nothing)
    ipython, display = types.ModuleType("IPython"), types.ModuleType("IPython.display")
    vars(display).update(clear_output=_nothing, display=print_unless_full)
    vars(ipython).update(display=display, __path__=[])
    sys.modules.update({"IPython": ipython, "IPython.display": display})


def _run_threads_in_turn() -> None:
    """A thread runs to its end when it is started; students start one to get a deeper stack."""

    def wait(self: Any, timeout: float | None = None) -> bool:
        if timeout is None:
            raise WaitsForEver
        _sleep(timeout)
        return False

    threading.Thread.start = lambda self: self.run()  # type: ignore[method-assign]
    threading.Thread.join = lambda self, timeout=None: None  # type: ignore[method-assign]
    threading.Condition.wait = wait  # type: ignore[method-assign]
    vars(threading).update(stack_size=_nothing, _time=time.monotonic)
    vars(sys.modules["queue"])["time"] = time.monotonic
