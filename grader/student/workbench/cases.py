"""The cases in the page. They were drawn when it was built, so it needs no Hypothesis."""

import pickle
import sys
import zlib
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from typing import Any

from grader.course.exercise import Exercise
from grader.judge.asking.case_set import CaseSet, families
from grader.judge.asking.failure import CheckFault


class DrawnCases(dict[Exercise, CaseSet]):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def __missing__(self, exercise: Exercise) -> CaseSet:
        if not (path := self._folder / f"{exercise.name}.pickle").exists():
            raise CheckFault(exercise.name)  # of a later week. A student may call it, and it is then not blamed
        parts = pickle.loads(zlib.decompress(path.read_bytes()))
        public, secret = (dict(zip(families(exercise), part, strict=True)) for part in parts)
        self[exercise] = CaseSet(public, secret)
        return self[exercise]


class _Inert(ModuleType):
    """Whatever is done with it gives itself, so a course can still describe its strategies."""

    def _itself(self, *args: Any, **options: Any) -> "_Inert":
        return self

    __call__ = __or__ = __ror__ = __getitem__ = _itself

    def __getattr__(self, name: str) -> "_Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self


class _InertHypothesis:
    @classmethod
    def find_spec(cls, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return ModuleSpec(name, cls, is_package=True) if name.partition(".")[0] == "hypothesis" else None  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> ModuleType:
        return _Inert(spec.name)

    @staticmethod
    def exec_module(module: ModuleType) -> None:
        pass


def do_without_hypothesis() -> None:
    sys.meta_path.append(_InertHypothesis)
