"""Run and the console."""

import datetime
import sys

from submissions import COURSE, judge

from grader.core.program import Program
from grader.sandbox.runner import Runner

ASKS_AGAIN = """
def ask(depth):
    while True:
        try:
            return any(ask(depth - 1) for _ in "x") if depth else print(2 * int(input("n? ")))
        except:
            print("again")
import random, time
print(random.random(), time.time())
ask(100)
"""


def typed(student, text):
    student.page.keyboard.type(text)
    return student.output()


def test_text_stays_text_and_an_error_has_its_line(student):
    printed, ending = student.run(
        'if __name__ == "__main__":\n    print("<img src=x>\\0 1\\r\\x1b[31m2 <b>\\x07")\n    raise OSError("<b>")'
    )
    assert printed == "2 <b>\\x07\n"
    assert ending.endswith("OSError: <b>")
    assert student.marked("fault") == 'raise OSError("<b>")'
    assert "`" not in (ending := student.run("x = 1\nif x = 3:\n    pass")[1]) and "==" in ending
    assert student.marked("fault") == "if x = 3:"


def test_input_waits_at_any_depth_and_what_came_before_stays(student):
    first, _ = student.run(ASKS_AGAIN)
    assert first.endswith("\nn? ")
    assert typed(student, "x\n") == (f"{first}x\nagain\nn? ", "")
    assert typed(student, "21\n") == (f"{first}x\nagain\nn? 21\n42\n", "Finished.")


def test_the_input_can_be_ended_and_a_waiting_program_stopped(student):
    student.run("import sys\nprint(sys.stdin.read().split())\ninput()")
    typed(student, "ä b\n")
    student.page.keyboard.press("Control+d")
    assert student.output() == ("ä b\n\n['ä', 'b']\n", "")
    student.page.click("#end-input")
    assert "EOFError" in student.output()[1]
    student.run("input('name? ')")
    student.page.keyboard.press("Control+c")
    assert student.output() == ("name? \n", "Stopped.")


def test_time_is_real_and_output_appears_while_the_code_runs(student):
    days = {datetime.date.today()}
    student.paste(
        "from datetime import *\nimport time\nprint(date.today(), datetime.now().date(), end='')\n"
        "began = time.time()\ntime.sleep(0.7)\nprint('', time.time() - began > 0.6)"
    )
    student.page.click("#run")
    student.page.wait_for_function("() => document.querySelector('[data-terminal=running] #open-line:not(:empty)')")
    *dates, has_waited = student.output()[0].split()
    assert set(dates) <= set(map(str, days | {datetime.date.today()})) and has_waited == "True"


def test_of_a_flood_of_output_the_end_is_kept(student):
    in_parts = "for i in range(600):\n    print(f'{i:499}')"
    at_once = "print('\\n'.join(map('{:499}'.format, range(600))))"
    for code in (in_parts, at_once):
        printed, _ = student.run(code)
        assert 190_000 < len(printed) <= 200_000 and printed.endswith(" 599\n")
        assert student.page.get_attribute("#printed", "data-cut")
    assert student.run("print('a\\n' * 4000, end='')")[0] == "a\n" * 4000


def test_a_program_has_no_way_to_the_browser_and_leaves_only_its_files_behind(student):
    student.run("import math\nmath.pi = 3\nopen('kept', 'w').write('ä')")
    assert student.run("import math\nprint(math.pi > 3, open('kept').read())")[0] == "True ä\n"
    for module in ("js", "pyodide", "pyodide_js", "ctypes"):
        assert "ModuleNotFoundError" in student.command(f"import {module}")[1]


def test_the_same_modules_work_as_on_the_command_line(student):
    listing = "import sys\nfor name in list(sys.modules):\n    globals()[name] = len"
    there = Runner(Program(COURSE.file, listing), judge().sandbox).functions
    public = {name for name in there if name.partition(".")[0] in sys.stdlib_module_names and "._" not in f".{name}"}
    asked = sorted(public | {name for name in sys.stdlib_module_names if name[0] != "_"})
    attempt = f"for name in {asked}:\n    try:\n        __import__(name)\n    except ImportError:\n        continue\n"
    printed, _ = student.run(f"{attempt}    print(name, end=' ')")
    assert sorted(set(printed.split()) ^ public) == [] and public > {"sqlite3", "turtle"}
    assert (
        student.command("__import__('sqlite3').connect(':memory:').execute('select 6 * 7').fetchone()")[0] == "(42,)\n"
    )


def test_the_console_goes_on_where_a_run_ended_until_the_code_changes(student):
    code = "def twice(n):\n    return 2 * n\nif __name__ == '__main__':\n    start = 4"
    student.run(code)
    assert student.command("twice(start)") == ("8\n", "")
    student.page.keyboard.type("for i in (1, 2):\nstart += int(input(i))\n\n")
    assert student.output()[0] == "1"
    assert typed(student, "10\n")[0] == "110\n2"
    typed(student, "100\n")
    assert student.command("start")[0] == "114\n"
    assert "SyntaxError" in student.command("1 +* 2")[1]
    assert student.code().partition("\n\n#:")[0] == code
    student.paste("def twice(n):\n    return n + n + 1\nraise NotImplementedError\nlater = 5")
    assert student.command("twice(later)")[0] == "11\n"
    assert "has changed" in student.page.inner_text("#printed")
    student.page.keyboard.press("ArrowUp")
    assert typed(student, "\n")[0] == "11\n"


def test_the_turtle_draws_before_the_program_is_over(student):
    red_in_the_middle = """() => {
        const canvas = document.querySelector("#drawing:not([hidden]) canvas");
        const pixel = canvas?.width && canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1);
        return String(pixel?.data) === "255,0,0,255";
    }"""
    square = "color('red')\nbegin_fill()\nrepeat 4:\n    forward(100)\n    left(90)\nend_fill()"
    assert student.run(f"from turtle import *\n{square}\ninput()") == ("", "")
    student.page.wait_for_function(red_in_the_middle)
    typed(student, "\n")
    student.command("clear()")
    student.page.wait_for_function(f"() => !({red_in_the_middle})()")


def test_runaway_memory_ends_with_a_message(student):
    printed, ending = student.run("kept = []\nwhile True:\n    kept.append(bytes(1 << 22))\n    print(4 * len(kept))")
    assert "out of memory" in ending
    assert 150 < int(printed.split()[-1]) < 256
