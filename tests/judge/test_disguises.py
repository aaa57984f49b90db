"""How a program looks changes no verdict and no points. DISGUISED=400 tries that many programs in place of a few."""

import ast
import os
from random import Random

import pytest
from submissions import COURSE, graded

from grader.teacher.verify.catalogue import catalogue

ENTRIES = sorted(catalogue(COURSE, COURSE.exercises), key=lambda entry: (entry.exercise.name, entry.name))
CHOSEN = Random(1).sample(ENTRIES, min(int(os.environ.get("DISGUISED", 6)), len(ENTRIES)))
BESIDE = [
    "import sys, os",
    f"UNUSED = {list(range(1000, 1060))}",
    "def unused(n):\n    print(n)\n    while n:\n        n = unused(n - 1) ** 2",
]
INSIDE = [
    "said = {'found': 'I have found a path to the goal!', 'none': 'Sorry, there is no path from start to goal.'}",
    "unused_limit = 1500",
    "if False:\n    for unused in range(3):\n        while unused:\n            unused = random.random()",
    "def unused_helper(a):\n    return [b for b in a for _ in a]",
]
COMMENTS = ["# import turtle", "# TODO: return sorted(todo)[0]", "# def bfs(self):", "# while True: '''", "#"]


def functions(tree):
    """Those that are inside no other."""
    owners = [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]
    return [node for owner in owners for node in owner.body if isinstance(node, ast.FunctionDef)]


def rename_variables(function, rng):
    nodes = list(ast.walk(function))
    own = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    own -= {getattr(node, "arg", None) for node in nodes}
    own -= {name for node in nodes if isinstance(node, ast.Global | ast.Nonlocal) for name in node.names}
    own -= {
        part.id for node in nodes if isinstance(node, ast.ClassDef) for part in ast.walk(node) if hasattr(part, "id")
    }
    new = {name: f"{rng.choice('abcxyz')}_{number}" for number, name in enumerate(rng.sample(sorted(own), len(own)))}
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)


def disguised(source, rng):
    tree = ast.parse(source)
    for function in functions(tree):
        rename_variables(function, rng)
        function.body.insert(bool(ast.get_docstring(function)), *ast.parse(rng.choice(INSIDE)).body)
    tree.body += ast.parse("\n".join(rng.sample(BESIDE, 2))).body
    lines = ast.unparse(tree).split("\n")
    return "\n".join(f"{line}  {rng.choice(COMMENTS)}" if line.endswith((":", ")")) else line for line in lines)


def outcome(source, name):
    (result,) = graded(source, f"exercise:{name}").exercises
    return result.status, result.points, [check.status for check in result.checks]


@pytest.mark.parametrize("entry", CHOSEN, ids=lambda entry: f"{entry.exercise.name}/{entry.name}")
def test_unused_code_comments_and_other_names_change_nothing(entry):
    source, name = entry.program.source, entry.exercise.name
    assert outcome(disguised(source, Random(entry.name)), name) == outcome(source, name)
