"""Syntax trees from the guest."""

import ast

from submissions import RIGHT, judge

from grader.sandbox.parsing import Unreadable, trees

ODD = "def f(*a, b=b'x', c=2j, d=..., e=1e999):\n    return 0x" + "f" * 40 + ", '\\ud800'"


def test_a_tree_is_what_python_makes_of_the_text():
    texts = [RIGHT.partition("    def __str__")[0], ODD]
    for text, tree in zip(texts, trees(judge().sandbox, texts), strict=True):
        assert ast.dump(tree, include_attributes=True) == ast.dump(ast.parse(text), include_attributes=True)


def test_syntax_that_is_newer_than_the_hosts_is_read():
    (tree,) = trees(judge().sandbox, ['type T = int\ndef f[A](word):\n    return f"{word.strip(" ")}", t"{word}"'])
    assert [node.attr for node in ast.walk(tree) if isinstance(node, ast.Attribute)] == ["strip"]
    assert "def f(word):" in ast.unparse(tree)


def test_what_cannot_be_read_has_its_line():
    found = trees(judge().sandbox, ["a = 1\nif a", "1" + " + 1" * 500, "\nreturn"], must_compile=True)
    assert found == [(2, "expected ':'"), (1, "nested too deeply"), Unreadable(2, "'return' outside function")]
