"""Each syntax error is named for what it is, at the line where it can be mended."""

import random
import re
import textwrap

import pytest
from submissions import COURSE, RIGHT, WORDS, graded, judge, starting

from grader.core.program import Program
from grader.judge.explaining.syntax import syntax_notes
from grader.reports import terminal
from grader.reports.pages import feedback_html
from grader.reports.wording import Wording
from grader.sandbox.runner import Runner

# The line that is to be named ends with `#!`.
SLIPS = {
    "colon": ["if x > 1 #!\n    x = 2", "for i in range(3) #!\n    pass", "if x:\n    pass\nelse #!\n    pass"],
    "semicolon": ["while x; #!\n    pass"],
    "surplus_colon": ["print(x): #!"],
    "equals": [
        "if x = 1: #!\n    pass",
        "while x[0] = 1 and y = 2: #!\n    pass",
        "if f(end=1) = 2: #!\n    pass",
        "if (x == 1 and\n        y = 2): #!\n    pass",
        "return len(x) = 0 #!",
    ],
    "else_if": ["if x:\n    pass\nelse if y: #!\n    pass", "if x:\n    pass\nelseif y: #!\n    pass"],
    "else_with_test": ["if x:\n    pass\nelse x < 0: #!\n    pass"],
    "bare_elif": ["if x:\n    pass\nelif: #!\n    pass"],
    "both": ["if x = 1 #!\n    pass", "if x:\n    pass\nelse if y = 2: #!\n    pass"],
    "decimal_comma": ["if x > 0,5: #!\n    pass", "price = 1,05 #!"],
    "other_sign": ["if x => 1: #!\n    pass", "if x && !y: #!\n    pass", "x++ #!", "y = x² #!", "y = x AND z #!"],
    "keyword": ["If x: #!\n    pass", "retrun x #!", "whlie x > 0: #!\n    pass", "Return x #!"],
    "print": ["print 'a', x #!"],
    "for_in": ["for i range(3): #!\n    pass", "y = [i for i range(3)] #!"],
    "not_in": ["if x not seen: #!\n    pass"],
    "no_def": ["inner(a): #!\n    pass"],
    "def_brackets": ["def inner: #!\n    pass"],
    "def_pair": ["def inner(a, (x, y)): #!\n    pass"],
    "comment": ["// count them #!", "x = 1 // count them all #!"],
    "leading_zero": ["month = 09 #!"],
    "declared": ["int n = 0 #!"],
    "reserved": ["from = {} #!", "def inner(from, to): #!\n    pass"],
    "spaced_name": ["my list = [] #!", "to-do = [] #!"],
    "digit_first": ["2nd = 1 #!"],
    "times": ["y = 2x + 1 #!"],
    "left_side": ["x + 1 = y #!", "len(x) = 3 #!"],
    "half_test": ["if x > 0 and < 5: #!\n    pass"],
    "unfinished": ["x = #!", "y = x + #!", "if x == : #!\n    pass"],
    "gap": [
        "def inner(a b): #!\n    pass",
        "for i x in y: #!\n    pass",
        "print(x y) #!",
        "print(Hello dear world) #!",
        "print(x 'cm') #!",
    ],
    "gap_before": ["print('Total:' x) #!", "x = f(1) y #!"],
    "stray_sign": ["x = 5$ #!", "x = [1,, 2] #!"],
    "quote": ["print('Hello) #!", "print('It's') #!", "print(\"Hello') #!"],
    "long_quote": ['"""Counts. #!\nx = 1'],
    "backslash": ["x = 'C:\\Users' #!"],
    "f_string": ["print(f'{x') #!"],
    "open_bracket": ["print(len(x) #!\ny = 1", "if f(x: #!\n    pass", "x = [1, #!\n     2\ny = 3\nreturn y"],
    "surplus_bracket": ["print(x)) #!"],
    "other_bracket": ["x = [(0, 0] #!"],
    "tabs": ["if x:\n    y = 1\n\tz = 2 #!", "if x:\n\ty = 1 #!\n    z = 2"],
    "indent_missing": ["if x:\ny = 1 #!", "for i in x:\n    # later\ny = 1 #!"],
    "empty_block": ["if x: #!"],
    "indent_surplus": ["x = 1\n  y = 2 #!"],
    "indent_between": ["if x:\n    y = 1\n  z = 2 #!"],
    "lone_branch": ["if x:\n    y = 1\nz = 2\nelse: #!\n    pass", "if x:\n    y = 1\n    elif z: #!\n    pass"],
    "lone_try": ["try:\n    x = 1 #!"],
    "outside_loop": ["if x:\n    break #!"],
}
AROUND = {
    "program": ("", "", "\n"),
    "function": ("def first(x):\n", "    ", '\n\ndef second():\n    """Fine."""\n'),
    "method": ("class A:\n    def first(self, x):\n", "        ", '\n\n    def second(self):\n        """Fine."""\n'),
}


def told(source):
    notes = syntax_notes(Runner(Program("laby.py", source), judge().sandbox))
    return [(note.message.values["text"].key.removeprefix("syntax."), note.place.line) for note in notes]


@pytest.mark.parametrize("where", AROUND)
def test_each_slip_is_named_once_at_its_line(where):
    before, indent, after = AROUND[where]
    found, expected = {}, {}
    for key, code in ((key, code) for key, codes in SLIPS.items() for code in codes):
        if key != "tabs" or not indent:
            source = before + textwrap.indent(code, indent) + after
            expected[code] = [(key, source.count("\n", 0, source.index("#!")) + 1)]
            found[code] = told(source.replace(" #!", ""))[: 1 if key == "long_quote" else None]
    assert {code: one for code, one in found.items() if one != expected[code]} == {}


DAMAGE = {
    "colon": (r":$", ""),
    "equals": (r"(?<=if cell) == ", " = "),
    "open_bracket": (r"(?<=\w)\)$", ""),
    "tabs": (r"^ {8,}", lambda margin: "\t" * (len(margin[0]) // 4)),
}


@pytest.mark.parametrize("key", DAMAGE)
def test_damage_anywhere_in_a_real_file_is_found_where_it_was_done(key):
    lines, (pattern, put) = RIGHT.split("\n"), DAMAGE[key]
    in_text = [RIGHT.count('"""', 0, found.end()) % 2 or '"""' in found[0] for found in re.finditer("(?m)^.*", RIGHT)]
    fitting = [i for i, line in enumerate(lines) if re.search(pattern, line) and not in_text[i] and "#" not in line]
    for i in random.Random(0).sample(fitting, min(6, len(fitting))):
        assert told("\n".join([*lines[:i], re.sub(pattern, put, lines[i]), *lines[i + 1 :]])) == [(key, i + 1)]


def test_a_merge_is_told_once_however_much_it_breaks():
    conflict = "<<<<<<< HEAD\n        x = 1\n=======\n        x = 2\n>>>>>>> 9d5fd31\n"
    source = f"class A:\n    def a(self):\n{conflict}\n    def b(self):\n        x = 0\n{conflict}"
    assert told(source) == [("merge", 3)]


@pytest.mark.parametrize("lang", ["en", "de"])
def test_a_report_explains_it_once_and_blames_nothing_else(lang):
    result, words = (
        graded(starting("isConnected", "if self.width = 1:\n    return True"), "isConnected"),
        Wording(COURSE, lang),
    )
    reason = words("syntax.equals").partition("`")[0] + "="
    for text in (terminal.report(result, words), re.sub("</?code>", "", feedback_html(result, words))):
        text = " ".join(text.replace("`", "").split())
        assert text.count(reason) == 1
        assert words("report.likely") not in text and "invalid syntax" not in text


def test_what_has_no_plain_words_keeps_pythons():
    (note,) = syntax_notes(Runner(Program("laby.py", "def f():\n    nonlocal x\n"), judge().sandbox))
    assert "no binding for nonlocal" in WORDS.note(note)
