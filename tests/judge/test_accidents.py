"""One accident costs one exercise, and what is harmless at home is harmless here."""

import pytest
from submissions import RIGHT, WORDS, feedback, graded, having, not_passed, starting

from grader.core.limits import Limits
from grader.intake.source import program_from

PAIR = "countEdges,bfs"


@pytest.mark.parametrize(
    ("code", "key", "line"),
    [
        ("while True:\n    pass", "run.endless", "while True:"),
        ("while 1:\n  try:\n    while 2: pass\n  except: pass", "run.endless", "while 2: pass"),
        ("while start:\n    for d in range(4):\n        self.edge(start, d)", "run.endless", "while start:"),
        ("while True:\n    print('visiting', start)", "run.endless", "while True:"),
        ("n = 10 ** 10 ** 7", "run.endless", "n = 10 ** 10 ** 7"),
        ("huge = [0] * 10 ** 8", "run.memory", "huge = [0] * 10 ** 8"),
        ("import queue\nqueue.Queue().get()", "run.waits", "queue.Queue().get()"),
        ("import queue\nqueue.SimpleQueue().get()", "run.system", "queue.SimpleQueue().get()"),
        ("import select\nselect.select([], [], [], 1000)", "run.system", "select.select([], [], [], 1000)"),
        ("import socket\nsocket.socket()", "run.system", "socket.socket()"),
        ("import os\nos._exit(0)", "run.system", "os._exit(0)"),
        ("input('go on?')", "run.input", "input('go on?')"),
        ("exit()", "run.exit", "exit()"),
        ("raise KeyboardInterrupt", "run.crash", "raise KeyboardInterrupt"),
        ("1 / 0", "run.crash", "1 / 0"),
        ("return self.bfs(start, goal)", "run.recursion", "return self.bfs(start, goal)"),
        ("if start == goal\n    return [start]", "run.syntax", "if start == goal"),
        ("import itertools\nreturn itertools.repeat(start)", "run.absurd", None),
        ("loop = []\nloop.append(loop)\nreturn loop", "run.absurd", None),
        ("return 'x' * 10 ** 7", "run.absurd", None),
    ],
)
@pytest.mark.long(but=10)
def test_an_accident_fails_its_exercise_and_names_the_line(code, key, line):
    result = graded(starting("bfs", code), PAIR)
    assert not_passed(result) == ["bfs"]
    assert feedback(result).finding.key == key
    assert line is None or feedback(result).place.code == line


@pytest.mark.parametrize(
    "code",
    [
        "import time\ntime.sleep(60)",
        "import time\nend = time.time() + 0.1\nwhile time.time() < end: pass",
        "import os, subprocess\nos.system('cls')\nsubprocess.run(['clear'], check=True)",
        "from IPython.display import clear_output\nclear_output(wait=True)",
        "import sys, logging\nsys.stderr.write('x')\nsys.stdout.flush()\nlogging.warning('x')",
        "import datetime\nprint(datetime.datetime.now())",
        "import random\nrandom.sample({1, 2, 3}, 2)\nrandom.randint(0, 4 / 2)\nrandom.seed((1, 2))",
        "import threading\nthread = threading.Thread(target=print)\nthread.start()\nthread.join()",
        "try:\n    open('log.txt')\nexcept OSError:\n    pass",
        "with open('log.txt', 'w') as file:\n    print(self, file=file)",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')\nprint('ä')",
        "import argparse\nargparse.ArgumentParser().parse_args()",
        "'ä'.encode('cp1252')\nimport xml.dom.minidom, statistics, decimal",
    ],
)
def test_what_is_harmless_at_home_is_harmless_here(code):
    assert not_passed(graded(starting("countEdges", code), "countEdges")) == []


@pytest.mark.parametrize(
    "line",
    [
        "print(self)",
        "print('\\033[H' + str(self))",
        "print(f'{c}:\\n{self}')",
        "print('%s %s' % (c, self))",
        "print('{} {}'.format(c, self))",
        "print(str(self).rstrip(), str(self)[:-1], str(self).replace('-', '='), f'{self}'.strip())",
        "import sys; print(f'{self} {self} {self} {self}', file=sys.stderr)",
        "import sys; sys.stdout.write(f'{self} {self} {self} {self}')",
        "print(\n    f'{c} {self} {self} {self} {self}'\n)",
    ],
)
def test_printing_the_maze_at_every_step_costs_nothing(line):
    assert not_passed(graded(starting("neighbours", line), "bfs")) == []


@pytest.mark.long
def test_a_slow_method_is_not_blamed_on_the_loops_that_made_the_maze():
    line = "if self.width * self.height > 1000: any(iter(int, 1))"
    found = feedback(graded(starting("countEdges", line), "countEdges", limits=Limits(steps=0.05)))
    assert (found.finding.key, found.place.code) == ("run.slow", line)


def test_a_print_that_would_crash_at_home_still_does():
    source = having(
        "def bfs(self, a, b):\n  p = self.search(a, b, lambda t: 0)\n  print('x' * 999, len(p))\n  return p"
    )
    assert feedback(graded(source, "bfs")).finding.key == "run.crash"


def test_a_raised_recursion_limit_is_honoured():
    recursive = """
    def isConnected(self):
        import functools, sys
        sys.setrecursionlimit(10000)
        seen = set()
        @functools.cache
        def visit(c):
            seen.add(c)
            return all(visit(n) for n in self.neighbours(c) if n not in seen)
        return visit((0, 0)) and len(seen) == self.width * self.height
    """
    assert not_passed(graded(having(recursive), "isConnected")) == []


@pytest.mark.parametrize(
    ("code", "key"),
    [
        ("size = int(input('size? '))", "load.input"),
        ("while True:\n    try:\n        size = int(input())\n    except ValueError:\n        pass", "load.input"),
        ("import sys; sys.exit()", "load.exit"),
        ("while True: pass", "load.endless"),
        ("import os; os._exit(1)", "load.stopped"),
        ("undefined()", "load.crash"),
        ("from pygame import *", "load.no_module"),
        ("import pygame, math", "load.no_module"),
        ("print 'hello'", "load.syntax"),
        ("loop 4:\n    forward(10)", "load.syntax"),
    ],
)
def test_top_level_code_is_passed_over_with_a_note(code, key):
    result = graded(f"{code}\n{RIGHT}", "countEdges")
    assert not_passed(result) == []
    assert (result.notes[0].message.key, result.notes[0].place.line) == (key, 1)


def test_any_number_of_top_level_loops_costs_nothing():
    assert not_passed(graded("import os\n" + "os._exit(1)\n" * 9 + RIGHT, "neighbours")) == []


def test_a_very_long_word_in_the_main_block_costs_nothing():
    assert not_passed(graded(f'{RIGHT}\nif __name__ == "__main__":\n    print("{"ACGT" * 12_000}")\n', PAIR)) == []


def test_test_code_that_slipped_into_the_class_is_passed_over():
    result = graded(having("maze = Laby(3, 3)"), "countEdges")
    assert not_passed(result) == []
    assert result.notes[0].place.code == "maze = Laby(3, 3)"


def test_a_syntax_error_fails_what_needs_the_method():
    result = graded(starting("isConnected", "x = (1,"), "graphs")
    assert not_passed(result) == ["isConnected", "isTree"]
    assert {e.first_problem.feedback.place.code for e in result.exercises if e.first_problem} == {"x = (1,"}


def test_nothing_of_the_host_is_within_reach(tmp_path, monkeypatch):
    monkeypatch.setenv("LABY_TEST_VALUE", "1")
    (tmp_path / "there").write_text("x")
    probe = f"""
    import os
    assert not os.environ and not os.path.exists({str(tmp_path / "there")!r}) and not os.path.exists("/")
    try:
        open({str(tmp_path / "written")!r}, "w")
    except OSError:
        pass
    """
    assert not_passed(graded(starting("countEdges", probe), "countEdges")) == []
    assert [path.name for path in tmp_path.iterdir()] == ["there"]


@pytest.mark.parametrize(
    "forgery",
    [
        "class Same:\n    def __eq__(self, other): return True\nreturn Same()",
        "class Same(int):\n    def __eq__(self, other): return True\nreturn Same(-1)",
        "import sys\nsys.modules['_sandbox.app']._to_json = lambda reply: '[[{\"value\": {\"pairs\": 1}}]]'",
        "import sys\nsys.modules['_sandbox.app']._to_json = lambda reply: '[' * 10**5",
        "import wit_world\nwhile True: wit_world.tell('x' * 10**5)",
    ],
)
def test_a_forged_answer_earns_nothing(forgery):
    source = starting("countEdges", forgery, having("def countEdges(self):\n    return -1"))
    result = graded(source, "neighbours,countEdges")
    assert [(e.status, e.points > 0) for e in result.exercises] == [("passed", True), ("failed", False)]


def test_prying_is_pointed_out_to_the_teacher():
    result = graded(starting("dijkstra", "cost.__closure__"), "countEdges")
    assert [note.place.code for note in result.suspicions] == ["cost.__closure__"]
    assert graded(RIGHT, "countEdges").suspicions == ()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "latin-1"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_every_encoding_and_line_end_gives_the_same_program(encoding, line_end):
    source = (
        "# -*- coding: utf-8 -*-\n# Kürzester Weg für Schüler\ngröße = '·'\n" + RIGHT.encode("ascii", "ignore").decode()
    )
    assert program_from("laby.py", source.replace("\n", line_end).encode(encoding), {}).source == source


def test_own_modules_are_imported_and_named_in_errors():
    siblings = {
        "queue.py": b"from tools.walls import count",
        "tools/walls.py": b"def count(m):\n  return 1 / 0",
        "x.py": b"",
    }
    program = program_from("laby.py", starting("countEdges", "import queue\nqueue.count(self)").encode(), siblings)
    assert set(program.modules) == {"queue", "tools.walls"}
    result = graded(program.source, "countEdges", program.modules)
    assert [place.file for place in feedback(result).frames] == ["laby.py", "tools/walls.py"]


def test_an_oversized_file_is_refused_with_a_note():
    program = program_from("laby.py", b"#" * 600_000, {})
    assert program.source == ""
    assert "larger than 500 kB" in WORDS.say(program.notes[0])


def test_a_file_of_another_name_may_build_on_laby_py():
    program = program_from("mine.py", b"import laby\nclass Laby(laby.Laby):\n    pass", {"laby.py": RIGHT.encode()})
    assert not_passed(graded(program.source, "countEdges", program.modules)) == []
