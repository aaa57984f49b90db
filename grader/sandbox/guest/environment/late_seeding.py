"""Seeds the module `random` at a call's first draw. Most calls draw nothing, and seeding is half of their set-up."""

import random
from collections.abc import Callable
from typing import Any

_USES_THE_STATE = ("random", "getrandbits", "getstate", "setstate", "seed")


class LateSeeding:
    def __init__(self) -> None:
        self._generator, self._seed_now = vars(random)["_inst"], random.seed
        self._seed: int | None = None
        self._catching: dict[str, Callable[..., Any]] = {}

    def install(self) -> None:
        self._catching = {name: self._catch(getattr(self._generator, name)) for name in _USES_THE_STATE}
        vars(random).update(self._catching)

    def seed_later(self, seed: int) -> None:
        if self._seed is None:
            vars(self._generator).update(self._catching)  # `shuffle` and the like reach the state through these
        self._seed, self._generator.gauss_next = seed, None

    def _catch(self, method: Callable[..., Any]) -> Callable[..., Any]:
        def caught(*args: Any, **options: Any) -> Any:
            if (seed := self._seed) is not None:
                self._seed = None
                for name in _USES_THE_STATE:
                    delattr(self._generator, name)
                self._seed_now(seed)
            return method(*args, **options)

        return caught
