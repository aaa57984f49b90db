"""The solution and the starter meet a teacher's tests. What they do there makes the exercises, or refuses them."""

import ast
import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from grader.core.errors import UsageError
from grader.core.imports import imported, module_name
from grader.core.message import Message
from grader.core.source import parsed
from grader.course.folder.namespaces import bound_in, is_trial
from grader.course.folder.source_file import Definition
from grader.course.one_file.classes import is_exception
from grader.course.student_files import as_program
from grader.course.tested.stubs import is_begun, stub_of
from grader.course.tested.suites import Material, Outline, Suite, Test, holds_tests, is_secret
from grader.judge.suites.runs import reports_of
from grader.judge.suites.transcripts import Script, standing_alone
from grader.sandbox.protocol import Sandbox, Stopped
from grader.sandbox.runner import Runner
from grader.sandbox.test_runs import COLLECTING, Job, Report

_MOST_KEPT = 20_000  # characters in a test's messages
_MOST_STEPS_KEPT = 3 * 10**8
_DECOYS, _DECOYS_TRIED = 4, 12


def tried(material: Material, sandbox: Sandbox) -> Outline:
    return _Trial(material, sandbox).outline()


class _Trial:
    def __init__(self, material: Material, sandbox: Sandbox) -> None:
        self._material, self._sandbox = material, sandbox
        self._trees = {module_name(file): parsed(material.solutions[file]) for file in material.tested}
        self._solution = self._runner(material.solutions)
        self._files: dict[str, str] = {}
        self._touched: dict[str, list[str]] = {}  # by exercise

        def rank(module: str) -> int:
            return len(self._trees.keys() & set(imported("", material.solutions[f"{module}.py"])))

        self._definitions = {  # helpers come first, and what builds on them later
            f"{module}:{node.name}": node
            for module in sorted(self._trees, key=rank)
            for node in self._trees[module].body
            if isinstance(node, Definition) and not is_exception(node) and not node.name.startswith("_")
        }

    def outline(self) -> Outline:
        material = self._material
        suites = [self._guarded(suite) for suite in self._suites() if suite.tests]
        if not suites:
            raise UsageError(Message("suite.none"))
        order = {node.name: position for position, node in enumerate(self._definitions.values())}
        self._files = dict(sorted(self._files.items(), key=lambda pair: order.get(pair[0], len(order))))
        stubs = self._stubs(suites, list(self._files))
        generated = {file: [stubs[name] for name in stubs if self._files[name] == file] for file in material.tested}
        for name, file in self._files.items():
            if not self._is_defined(name):  # its tests run the whole file
                generated[file].insert(0, ast.unparse(ast.Module([ast.Expr(ast.Constant(self._statement(file)))], [])))
        starters = {file: "\n\n\n".join([material.given, *texts]).strip() + "\n" for file, texts in generated.items()}
        starters |= material.starters
        starter = self._runner(starters)
        passing = {
            key
            for suite in suites
            for key, report in reports_of(starter, suite, (test.key for test in suite.tests)).items()
            if report.is_passed
        }
        owners, working = self._owners([test for suite in suites for test in suite.tests], passing)
        names = [name for name in self._files if owners[name] == name]

        def settled(test: Test) -> Test:
            owner = owners[test.exercise]
            return replace(test, exercise=owner, points=int(owner in working or test.key not in passing))

        for name, owner in owners.items():
            self._touched[owner] += self._touched[name] * (name != owner)
        begun = {name for name in names if is_begun(material.starters.get(self._files[name], ""), name)}
        return Outline(
            suites=tuple(replace(suite, tests=_named([*map(settled, suite.tests)], suite)) for suite in suites),
            files={name: self._files[name] for name in names},
            stubs={name: text for name, text in self._stubs(suites, names).items() if self._is_defined(name)},
            starters=starters,
            provided=material.provided,
            begun=frozenset(begun | working),
            working=frozenset(working),
        )

    def _statement(self, file: str) -> str:
        return ast.get_docstring(self._trees[module_name(file)]) or file

    def _is_defined(self, name: str) -> bool:
        return f"{module_name(self._files[name])}:{name}" in self._definitions

    def _runner(self, texts: Mapping[str, str]) -> Runner:
        main = self._material.tested[0]
        return Runner(as_program({**self._material.provided, **texts}, main), replace(self._sandbox, file=main))

    def _suites(self) -> Iterator[Suite]:
        every = self._material.tests
        names = {module: _public_names(tree) for module, tree in self._trees.items()}
        for secret, files in (
            (False, {name: every[name] for name in every if not is_secret(name, self._trees)}),
            (True, every),
        ):
            if any(holds_tests(name, data) and is_secret(name, self._trees) == secret for name, data in files.items()):
                yield self._recorded(Suite(files, secret, tuple(self._trees), names=names))

    def _recorded(self, suite: Suite) -> Suite:
        collecting, *reports = self._sandbox.start().run_tests(Job(suite, self._solution.load_request()))
        _refuse_failures([collecting, *reports], "suite.solution_fails")
        reports = [report for report in reports if report.is_passed]
        tests = []
        for report, exercise in zip(reports, self._exercises(reports), strict=True):
            self._touched.setdefault(exercise, []).extend(report.touched)
            report.messages = messages = standing_alone(report.messages, collecting.messages)
            is_small = sum(map(len, messages)) <= _MOST_KEPT and report.steps <= _MOST_STEPS_KEPT
            is_kept = is_small and standing_alone(messages, ["", ""]) == messages
            seen = report.steps, frozenset(report.operators), frozenset(report.answers), tuple(messages) * is_kept
            tests.append(Test(report.key, exercise, "", report.title, 1, *seen))
        self._touched.setdefault(COLLECTING, []).extend(collecting.touched)
        return replace(
            suite,
            tests=tuple(tests),
            attributes=frozenset(name for report in (collecting, *reports) for name in report.attributes),
            decoys=self._decoys(tests),
            drawn={report.key: report.drawn for report in reports if report.drawn is not None},
        )

    def _exercises(self, reports: Sequence[Report]) -> list[str]:
        """A test is about the last definition that it uses. One that uses none goes with its neighbour."""
        handles = [next((one for one in reversed(self._definitions) if one in r.touched), "") for r in reports]
        found = []
        for position, report in enumerate(reports):
            file, order = report.key.partition("::")[0], [*range(position, len(reports)), *range(position)[::-1]]
            near = (handles[other] for other in order if reports[other].key.partition("::")[0] == file)
            run = [handle for handle in report.touched if handle.endswith(":")]
            handle = handles[position] or next(iter(run), "") or next(filter(None, near), "")
            module, _, name = (handle or next(filter(None, report.touched), "")).partition(":")
            module = module if module in self._trees else next(iter(self._trees))
            name = name if handle in self._definitions else module
            name = name if self._files.get(name, f"{module}.py") == f"{module}.py" else f"{module}_{name}"
            self._files[name] = f"{module}.py"
            found.append(name)
        return found

    def _guarded(self, suite: Suite) -> Suite:
        """Once more, as a student meets it. To make a decoy may disturb a class that counts its objects."""
        for candidate in [suite] + [replace(suite, decoys={})] * bool(suite.decoys):
            reports = reports_of(self._solution, candidate, (test.key for test in suite.tests))
            if all(report.is_passed for report in reports.values()):
                return candidate
        _refuse_failures(list(reports.values()), "suite.unsteady")
        raise UsageError(Message("suite.none"))

    def _decoys(self, tests: Sequence[Test]) -> dict[str, list[str]]:
        """Objects that the tests make, of each class that compares by value."""
        made: dict[str, dict[str, None]] = {}
        for test in sorted(tests, key=lambda test: len(test.messages)):
            for step in reversed(Script(test.messages).steps):
                if step.made and "..." not in step.whole and "<" not in step.whole and len(step.whole) < 300:
                    made.setdefault(step.whole.partition("(")[0], {})[step.whole] = None
        classes = {node.name for node in self._definitions.values() if isinstance(node, ast.ClassDef)}
        found = {name: self._different([*made[name]][:_DECOYS_TRIED]) for name in made if name in classes}
        return {name: codes for name, codes in found.items() if len(codes) > 1}

    def _different(self, codes: list[str]) -> list[str]:
        instance = self._solution.loaded()

        def holds(code: str) -> bool:
            request = {"do": "eval", "args": ["eval", code], "keywords": {}, "turn": 1}
            try:
                return instance.converse(10**9, f"?{json.dumps(request)}", str).startswith('={"value":true')
            except Stopped:
                return False

        kept: list[str] = []
        for code in codes:
            if len(kept) < _DECOYS and holds(f"{code} == {code}") and all(holds(f"{code} != {one}") for one in kept):
                kept.append(code)
        return kept

    def _owners(self, tests: Sequence[Test], passing: set[str]) -> tuple[dict[str, str], set[str]]:
        """Where the starter passes all tests of a name, they go to another exercise. If none is left, it works."""
        unfinished = dict.fromkeys(test.exercise for test in tests if test.key not in passing)
        owners, working = {}, set[str]()
        for name, file in self._files.items():
            others = [other for other in unfinished if self._files[other] == file]
            if not others and file not in self._material.starters:
                raise UsageError(Message("suite.hollow", name=name))
            last = [other for other in self._files if self._files[other] == file][-1]
            owners[name] = name if name in unfinished else others[0] if others else last
            working |= set() if others else {last}
        return owners, working

    def _stubs(self, suites: Sequence[Suite], names: Sequence[str]) -> dict[str, str]:
        """What else the tests use, such as a constant, stands with the first exercise that needs it."""
        attributes = {name for suite in suites for name in suite.attributes}
        words = set(re.findall(r"\w+", " ".join(data.decode("latin-1") for data in self._material.tests.values())))
        stubs: dict[str, list[str]] = {name: [] for name in names}
        for module, tree in self._trees.items():
            here = [name for name in names if self._files[name] == f"{module}.py"]
            for node in tree.body if here else ():
                for name in sorted(bound_in(node)) if isinstance(node, Definition | ast.Assign | ast.AnnAssign) else ():
                    users = [one for one in (*here, COLLECTING) if f"{module}:{name}" in self._touched[one]]
                    if (
                        users
                        and (name in here or name in words or not name.isascii())
                        and name not in self._material.given_names
                    ):
                        owner = name if name in here else users[0] or here[0]
                        stubs[owner].append(stub_of(node, name, attributes))
        return {name: "\n\n\n".join(dict.fromkeys(texts)) for name, texts in stubs.items()}


def _public_names(tree: ast.Module) -> list[str]:
    own = (node for node in tree.body if not isinstance(node, ast.Import | ast.ImportFrom) and not is_trial(node))
    return sorted({name for node in own for name in bound_in(node) if not name.startswith("_")})


def _named(tests: Sequence[Test], suite: Suite) -> tuple[Test, ...]:
    """A secret test's name and title could give it away."""
    if suite.is_secret:
        return tuple(replace(test, name=f"secret_{n}", title="") for n, test in enumerate(tests, 1))
    short = [re.sub(r"^test_?", "", test.key.rpartition("::")[2]) or "test" for test in tests]
    counts = Counter(short)
    return tuple(
        replace(test, name=name if counts[name] == 1 and not name.startswith(("secret_", "begun")) else f"{n}_{name}")
        for n, (test, name) in enumerate(zip(tests, short, strict=True), 1)
    )


def _refuse_failures(reports: Sequence[Report], key: str) -> None:
    for report in reports:
        if failure := report.failure:
            file = failure.file or report.key.partition("::")[0]
            problem = failure.error or (failure.accident and f"{failure.accident.kind} {failure.accident.text}")
            values = {"file": file, "line": failure.line or "?", "code": failure.code, "problem": problem or "?"}
            is_crossing = failure.error.startswith(("CannotCross", "PermissionError"))
            raise UsageError(Message("suite.cannot_cross" if is_crossing else key, **values))
