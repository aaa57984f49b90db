"""What the package declares is what it uses."""

import ast
import re
import subprocess
import sys
import tomllib
from importlib.metadata import packages_distributions

from submissions import RIGHT, judge

from grader.core.package import PACKAGE
from grader.host.wasm import image

NEEDS = tomllib.loads((PACKAGE.parent / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
GIVEN_BY_THE_SURROUNDINGS = {"IPython", "_sandbox", "wit_world", "js", "pyodide", "pyodide_js"}
USED_WITHOUT_IMPORT = {"componentize-py", "pytest-timeout"}


def normal(name):
    return re.split(r"[^\w.-]", name)[0].lower().replace("_", "-")


def test_the_dependencies_are_exactly_what_is_imported():
    modules = set()
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                modules |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                modules.add(node.module.partition(".")[0])
    others = modules - sys.stdlib_module_names - GIVEN_BY_THE_SURROUNDINGS - {"grader"}
    providers = packages_distributions()
    assert {normal(providers.get(module, [module])[0]) for module in others} | USED_WITHOUT_IMPORT == {
        *map(normal, NEEDS)
    }


def test_the_sandboxes_cache_key_names_the_pinned_builder():
    assert f"componentize-py=={image._BUILDER}" in NEEDS


def test_a_right_file_needs_no_slow_import(tmp_path):
    (tmp_path / "laby.py").write_text(RIGHT, "utf-8")
    judge().prepare()
    code = "import sys; from grader.cli.main import main; print(main(['check']), *sys.modules)"
    said = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True).stdout
    status, *modules = said.splitlines()[-1].split()
    assert (status, {"networkx", "hypothesis", "jinja2"} & {*modules}) == ("0", set())
