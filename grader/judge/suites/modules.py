"""The student's modules, as a test imports or runs them."""

import builtins
import runpy
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from grader.core.message import Message
from grader.judge.suites.conversation import Conversation
from grader.judge.suites.missing import Missing
from grader.sandbox.guest.crossing.mirrors import Mirror, is_asked_for
from grader.sandbox.test_runs import COLLECTING, Failure

RUN = "run"
"""Among a test's operators: importing the student's file runs it anew, for what it prints or asks."""


class Importer:
    """A finder and loader for `sys.meta_path`."""

    def __init__(self, conversation: Conversation) -> None:
        self._conversation = conversation
        self._run_path = runpy.run_path
        self._mirrors: dict[str, Any] = {}

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        is_students = name in self._conversation.suite.modules
        return ModuleSpec(name, self, origin=f"{name}.py") if is_students else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        conversation, name = self._conversation, spec.name

        class Proxy(ModuleType):
            def __getattr__(_, attribute: str) -> Any:
                return self._read(name, attribute)

            def __setattr__(module, attribute: str, value: Any) -> None:
                if attribute.endswith("__"):
                    vars(module)[attribute] = value
                else:
                    conversation.request("setattr", self._mirror(name), attribute, value)

            def __delattr__(_, attribute: str) -> None:
                conversation.request("delattr", self._mirror(name), attribute)

            def __dir__(_) -> Any:
                return conversation.request("__dir__", self._mirror(name))

        module = Proxy(name)
        vars(module)["__all__"] = list(conversation.suite.names.get(name, ()))  # no name of the test's is replaced
        return module

    def exec_module(self, module: ModuleType) -> None:
        conversation = self._conversation
        if conversation.report.key != COLLECTING and conversation.may_use(RUN):
            conversation.request("run", module.__name__, module.__name__)
            *_, asked, answered = conversation.report.messages or ["", ""]
            if asked.startswith('?{"do":"run"') and '"out"' not in answered:  # it neither asked nor printed
                conversation.report.touched[:] = [one for one in conversation.report.touched if one[-1:] != ":"]
                conversation.report.operators.discard(RUN)

    def get_code(self, name: str) -> CodeType:
        """For `runpy.run_module`."""
        return compile(f"globals().update(__loader__.run({name!r}, __name__))", f"{name}.py", "exec")

    def run(self, name: str, run_name: str) -> Any:
        return self._conversation.request("run", name, run_name)

    def run_path(self, path: Any, init_globals: Any = None, run_name: str | None = None) -> Any:
        if (name := Path(path).stem) in self._conversation.suite.modules:
            return self.run(name, run_name or "<run_path>")
        return self._run_path(path, init_globals, run_name)

    def evaluating(self, how: str, tests: Path) -> Callable[..., Any]:
        """`eval` or `exec`. The text may be the student's, as in `eval(repr(point))`, so it goes to the sandbox."""
        usual = getattr(builtins, how)

        def evaluate(source: Any, names: Any = None, own: Any = None, /, **options: Any) -> Any:
            caller = sys._getframe(1)
            if names is None:
                names, own = caller.f_globals, caller.f_locals if own is None else own
            if not caller.f_code.co_filename.startswith((str(tests), "<doctest")):
                return usual(source, names, own, **options)
            theirs = {name: self._theirs(value) for name, value in names.items()}
            return self._conversation.request("eval", how, source, {k: v for k, v in theirs.items() if v is not None})

        evaluate.__name__ = how
        return evaluate

    def _theirs(self, value: Any) -> Any:
        if type(value).__name__ == "Proxy" and issubclass(type(value), ModuleType):
            return self._mirror(value.__name__)
        return value if isinstance(type(value), Mirror) or issubclass(type(value), Mirror) else None

    def _mirror(self, name: str) -> Any:
        if name not in self._mirrors:
            self._mirrors[name] = self._conversation.request("import", name)
        return self._mirrors[name]

    def _read(self, module: str, name: str) -> Any:
        conversation = self._conversation
        try:
            if is_asked_for(name) and (conversation.may_read(name) or name in conversation.suite.names.get(module, ())):
                return conversation.request("getattr", self._mirror(module), name)
        except (AttributeError, ImportError):
            if conversation.report.key == COLLECTING and name in conversation.suite.names.get(module, ()):
                return Missing(Failure(Message("suite.missing", name=name)), conversation)
            raise
        raise AttributeError(f"module {module!r} has no attribute {name!r}")
