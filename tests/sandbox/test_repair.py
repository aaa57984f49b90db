import ast

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from submissions import RIGHT, starting

from grader.sandbox.guest import repair
from grader.sandbox.guest.repair import first_error, repaired

pytestmark = pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")


def methods(source):
    classes = [node for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    return {
        node.name: ast.dump(node, include_attributes=True)
        for node in classes[0].body
        if isinstance(node, ast.FunctionDef)
    }


def changed(before, after):
    old, new = methods(before), methods(after)
    return [name for name in old if old[name] != new.get(name)]


@pytest.mark.parametrize(
    "line",
    [
        "        if x",
        "        x = [1, 2",
        "        x = 1)",
        "        x = 'open",
        '        """never closed',
        "        print 'old'",
        "        repeat 3:",
        "          x = 1",
        "      x = 1",
        "\tx = 1",
        "x = 1",
        "return 1",
        "        break",
        "        x = \0",
        "        x = “1”",
        "        else:",
        "        x = " + "(" * 300,
    ],
)
@pytest.mark.parametrize("method", ["clearMarks", "dfs"])
def test_only_the_broken_method_is_lost(method, line):
    marked = starting(method, "y = 0\nHERE = 0")
    source, faults = repaired(marked.replace("        HERE = 0", line))
    assert changed(marked, source) == [method]
    assert [fault.function for fault in faults] == [method]


@pytest.mark.parametrize(
    "head",
    [
        *("    def dfs(self, start, goal)", "    def dfs(self, start, goal:", "    dfs(self):", "    Def dfs(self):"),
        *(f"{indent}def dfs(self):" for indent in ("", " " * 2, " " * 5, " " * 8, "\t", "\xa0" * 4)),
    ],
)
def test_a_broken_def_line_costs_its_method(head):
    lines = RIGHT.split("\n")
    number = next(i for i, line in enumerate(lines) if "def dfs" in line)
    source, faults = repaired("\n".join([*lines[:number], head, *lines[number + 1 :]]))
    assert changed(RIGHT, source) == ["dfs"]
    assert [(fault.line, fault.function) for fault in faults] == [(number + 1, "dfs")]


@pytest.mark.parametrize("line", ["x = 1", "def inner():"])
def test_a_line_at_the_margin_near_a_nested_function_costs_its_method(line):
    whole = starting("dfs", "x = 1\ndef inner():\n    pass")
    assert changed(whole, repaired(whole.replace(" " * 8 + line, line))[0]) == ["dfs"]


def test_stray_text_between_two_methods_costs_neither():
    marked = RIGHT.replace("    def dfs(", "#HERE\n    def dfs(")
    source, faults = repaired(marked.replace("#HERE", "<<<<<<< HEAD"))
    assert changed(marked, source) == []
    assert [fault.function for fault in faults] == [""]


def test_a_broken_class_line_costs_nothing():
    source, faults = repaired(RIGHT.replace("class Laby:", "class Laby"))
    assert changed(RIGHT, source) == []
    assert len(faults) == 1


def test_text_at_the_margin_inside_strings_and_brackets_is_no_fault():
    odd = starting("bfs", "HERE").replace("HERE", 'text = """\nmargin\n"""\n        table = [\n1,\n2]')
    source, faults = repaired(odd + "\nprint 1\n")
    assert changed(odd, source) == []
    assert len(faults) == 1


@settings(max_examples=25)
@given(st.integers(0, len(RIGHT)), st.integers(0, 8), st.text("():'\"\n\t #\\@ax", max_size=4))
def test_any_slip_of_the_hand_is_repaired_in_place(position, removed, typed):
    broken = RIGHT[:position] + typed + RIGHT[position + removed :]
    source, _ = repaired(broken)
    assert first_error(source) is None
    assert source.count("\n") == broken.count("\n")


@given(
    st.lists(
        st.sampled_from(
            ["class A:", "def f(self):", "    ", "\t", "\n", "\n", "@", '"""', "(", ")", "x", "\\", "else:", "#"]
        )
    )
)
def test_any_text_comes_out_compiling(parts):
    assert first_error(repaired("".join(parts))[0]) is None


TRACEBACK = 'Traceback (most recent call last):\n  File "laby.py", line 3, in bfs\n    return path[i]\nIndexError: oh'
PASTED = [
    "Here's my solution (I think:",
    "    This one was hard",
    "    TODO: ask the teacher, she knows",
    "class is over at ten",
    "def is how a function begins",
    "else it would not work",
    "Output",
    TRACEBACK,
    "+---+---+\n|       |\n          x |\n" * 50,
    "[(0, 0), (0, 1),\n" * 300,
]


@pytest.mark.parametrize("pasted", PASTED, ids=range(len(PASTED)))
@pytest.mark.parametrize(
    "before", ["import random", "class Laby", "    VECS =", "    def __init__", "    def dfs(", ""]
)
def test_pasted_text_costs_nothing_around_it(pasted, before):
    lines = RIGHT.partition("if __name__")[0].split("\n")
    at = next(i for i, line in enumerate(lines) if line.startswith(before)) if before else len(lines)
    whole = "\n".join([*lines[:at], *[""] * (pasted.count("\n") + 1), *lines[at:]])
    source, faults = repaired("\n".join([*lines[:at], pasted, *lines[at:]]))
    assert set(whole.split("\n")) <= set(source.split("\n"))
    assert changed(whole, source) == []
    assert len(faults) <= 2


def test_a_slip_in_the_main_block_keeps_its_imports():
    source, faults = repaired('if __name__ == "__main__":\n    import random\n    print "x"\n')
    assert "import random" in source
    assert [fault.line for fault in faults] == [3]


@pytest.mark.parametrize("line", ["| (", "x = (", "if x", 'a = """', "    ?", "def f(", "class A", "@x y"])
def test_the_work_is_linear(line, monkeypatch):
    def compiled(count):
        sizes = []
        monkeypatch.setattr(repair, "first_error", lambda text: sizes.append(len(text)) or first_error(text))
        repaired("class A:\n    def f(self):\n        pass\n" + f"{line}\n" * count)
        return sum(sizes)

    assert compiled(1200) < 5 * compiled(300)
