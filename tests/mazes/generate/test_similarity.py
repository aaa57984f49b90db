import ast
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st
from submissions import RIGHT

from grader.core.install.teacher_folder import teacher_folder
from grader.course.snippets import merged
from grader.teacher.gradebook.fingerprints import Fingerprinter
from grader.teacher.gradebook.similarity import LARGEST_RING, similar_pairs

SKELETON = (teacher_folder("assignments") / "laby.py").read_text("utf-8")
SOLUTIONS = teacher_folder("reference") / "solutions"
INDEPENDENT = {"reference": RIGHT} | {
    path.stem: merged(SKELETON, path.read_text("utf-8")) for path in sorted(SOLUTIONS.glob("*.py"))
}


def disguised(source):
    """Other names for variables and helpers, no comments, another layout, and the methods in reverse."""
    tree = ast.parse(source)
    nodes = list(ast.walk(tree))
    variables = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    helpers = {n.name for n in nodes if isinstance(n, ast.FunctionDef) and f"def {n.name}(" not in SKELETON}
    own = variables | helpers | {n.arg for n in nodes if isinstance(n, ast.arg)}
    for node in nodes:
        for field in ("id", "arg", "name", "attr"):
            if getattr(node, field, None) in (helpers if field in ("name", "attr") else own):
                setattr(node, field, f"mein_{getattr(node, field)[::-1]}_größe")
        if isinstance(node, ast.ClassDef):
            node.body.reverse()
    return ast.unparse(tree)


def names(sources):
    return [{pair.a, pair.b} for pair in similar_pairs(sources, [SKELETON])]


@pytest.mark.parametrize("original", INDEPENDENT)
def test_a_disguised_copy_is_found_and_nothing_else(original):
    assert names(INDEPENDENT | {"copy": disguised(INDEPENDENT[original])}) == [{"copy", original}]


def test_independent_solutions_are_no_pair_even_in_a_class_of_two():
    for pair in combinations(INDEPENDENT.items(), 2):
        assert names(dict(pair)) == []


def test_a_class_of_two_can_be_a_pair():
    assert names({"a": RIGHT, "b": disguised(RIGHT)}) == [{"a", "b"}]


def test_skeletons_and_empty_files_are_no_pair():
    assert names({"a": SKELETON, "b": SKELETON, "c": "", "d": "", **INDEPENDENT}) == []


def test_what_most_of_the_class_has_is_nobodys_own():
    snippets = [min(folder.glob("*.py")) for folder in sorted(SOLUTIONS.glob("generate*"))]
    snippets += [min((SOLUTIONS / name).glob("*.py")) for name in ("bfs", "dijkstra")]
    sources = {path.parent.name: merged(RIGHT, path.read_text("utf-8")) for path in snippets}
    assert names(sources) == []
    assert names(sources | {"copy": disguised(sources["dijkstra"])}) == [{"copy", "dijkstra"}]


def test_a_copy_with_a_syntax_error_is_found():
    broken = RIGHT.replace("def bfs(", "print 'oops\n  def bfs((")
    assert broken != RIGHT
    assert names(INDEPENDENT | {"copy": broken}) == [{"copy", "reference"}]


def test_the_lines_are_those_of_each_file_and_not_the_given_ones():
    source = INDEPENDENT["beginner"]
    (pair,) = similar_pairs({"a": source, "b": '"""One\ntwo"""\n# three\n' + source}, [SKELETON])
    marked = [source.split("\n")[line - 1] for block, _ in pair.blocks for line in block]
    assert pair.share == 1
    assert all(there == range(here.start + 3, here.stop + 3) for here, there in pair.blocks)
    assert len(marked) > 100 and not any("VECS = " in line or "def setEdge" in line for line in marked)


def test_a_ring_is_found_but_a_crowd_is_what_the_class_writes():
    def class_with(copies):
        return {f"idle {n}": "" for n in range(200)} | {f"copy {n}": RIGHT for n in range(copies)}

    assert len(names(class_with(5))) == 10
    assert names(class_with(LARGEST_RING + 1)) == []


@given(st.lists(st.sampled_from([*"'\"\\\n\t #.(\0\ud800é", '"""', "def ", "class ", "x + ", "[1] " * 9]) | st.text()))
def test_any_text_has_fingerprints_within_its_lines(parts):
    source = "".join(parts)
    for stretches in Fingerprinter([SKELETON])(source).values():
        assert all(1 <= stretch.start < stretch.stop <= source.count("\n") + 2 for stretch in stretches)
