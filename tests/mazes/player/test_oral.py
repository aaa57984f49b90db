import random
import re

import pytest
from grader.reference.teaching.lesson_pictures import reference_on
from grader.reference.teaching.oral import askers, own_maze
from submissions import COURSE, RIGHT, having, judge

from grader.cli.main import main
from grader.core.program import Program
from grader.course import Call, Exercise
from grader.sandbox.recording import record
from grader.sandbox.runner import Runner
from grader.teacher.oral.certainty import certain_steps
from grader.teacher.oral.questions import chosen_from
from grader.teacher.oral.sheets import sheets


def asked(source, *names, seed=1):
    maze, runner = own_maze(random.Random(seed)), Runner(Program("laby.py", source), judge().sandbox)
    return maze, chosen_from(askers(runner, COURSE, COURSE.select(names), random.Random(seed)))


@pytest.mark.parametrize("seed", range(3))
def test_the_cell_taken_out_is_that_of_a_run_in_plain_python(seed):
    maze, questions = asked(RIGHT, "bfs", "exercise:search", seed=seed)
    order = []
    reference_on(maze.maze).search(maze.start, maze.goal, lambda todo: order.append(todo[0]) or 0)
    number = int(questions[0].asked.values["nth"].key[-1])
    assert (len(questions), questions[0].answer.values["cell"]) == (3, order[number - 1])


@pytest.mark.parametrize(
    ("line", "is_certain"),
    [
        ("s.add(3); x = 1 in s and len(s) > min(s); same(s)", True),
        ("x = sorted(s)", True),
        ("x = some()", True),
        ("x = s.pop()", False),
        ("for x in s: pass", False),
        ("x = [i for i in table[0]]", False),
        ("x = min(s, key=abs)", False),
        ("x, y = s", False),
        ("x = list({1, 2})", False),
        ("x = list(table.keys() - [3])", False),
        ("for x in some(): pass", False),
        ("x = random.random()", False),
        ("x = choice([1, 2])", False),
    ],
)
def test_nothing_is_asked_after_chance_or_the_order_of_a_set(line, is_certain):
    source = "import random\nfrom random import choice\ndef some(): return {1, 2}\ndef same(s): pass\n"
    source += (
        f"def f():\n    s = {{1, 2}}\n    table = {{}}\n    table[0] = set(); s.add(1)\n    {line}\n    done = 1\n"
    )
    runner = Runner(Program("laby.py", source), judge().sandbox)
    steps = certain_steps(record(runner, Exercise("f", method=False), (Call(),)), runner.program)
    lines = {step.line for step in steps}
    assert 9 in lines and (10 in lines) == is_certain


def test_a_search_in_random_order_gets_no_question_on_its_order():
    shuffled = "def neighbours(self, c):\n    ways = [self.move(c, d) for d in range(4) if self.edge(c, d)]\n"
    _, questions = asked(having(shuffled + "    random.shuffle(ways)\n    return ways"), "bfs", "exercise:search")
    assert {question.asked.values["time"].key for question in questions} == {"oral.time.1"}


def test_a_queue_has_an_order_though_another_function_has_a_heap_of_its_name():
    methods = """
        def bfs(self, start, goal):
            todo = [start]
            while len(todo) < 6:
                todo.append(len(todo))
        def dijkstra(self, start, goal, cost):
            todo = []
            heapq.heappush(todo, start)
    """
    answers = {question.answer.key for question in asked(having(methods), "bfs")[1]}
    assert "oral.value" in answers and "oral.any_order" not in answers


def test_the_answers_stand_apart_and_names_stay_text():
    programs = {
        "<b>Zoë</b>": Program("laby.py", RIGHT),
        "Max": Program("laby.py", RIGHT),
        "Nil": Program("laby.py", ""),
    }
    made = sheets(programs, COURSE, COURSE.select(["search"]), "de")
    questions, answers = made.values()
    assert made == sheets(programs, COURSE, COURSE.select(["search"]), "de")
    assert (questions.count("<li>"), answers.count("<li>")) == (6, 6)
    assert "&lt;b&gt;Zoë" in questions and "Der Reihe nach" not in questions and "Nil" not in questions
    assert "Kein Blatt" in answers
    assert len(set(re.findall(r"<figure.*?</figure>", questions))) > 1


def test_the_command_takes_a_folder_of_students(tmp_path):
    for name in ("Ada", "Ben"):
        (tmp_path / "class" / name).mkdir(parents=True)
        (tmp_path / "class" / name / "laby.py").write_text(RIGHT, "utf-8")
    assert main(["oral", str(tmp_path / "class"), "--only", "search", "--out", str(tmp_path / "oral")]) == 0
    assert re.findall("<h2>(?:<span.*?>)?(\\w+)", (tmp_path / "oral" / "oral-answers.html").read_text("utf-8")) == [
        "Ada",
        "Ben",
    ]
