"""A likely cause is true, or it is not given."""

import ast
from dataclasses import replace

import pytest
from submissions import COURSE, RIGHT, WORDS, feedback, graded, having, judge, starting

from grader.core.program import Place, Program
from grader.core.result import Mend
from grader.judge.explaining.own_code import changed, functions_in
from grader.reports.slip_kinds import kind_of
from grader.sandbox.runner import Runner

NEIGHBOURS = """
def neighbours(self, c):
    found = []
    for d in range(4):
        if self.edge(c, d):
            found.append(self.move(c, d))
    return found
"""
IS_PATH = """
def isPath(self, path):
    for i in range(len(path) - 1):
        if path[i + 1] not in self.neighbours(path[i]):
            return False
    return len(path) > 0 and self.onBoard(path[0])
"""
MARK = """
def markPath(self, path):
    self.clearMarks()
    for x, y in path:
        self.mark[x][y] = "*"
"""
BFS = """
def bfs(self, start, goal):
    todo = [[start]]
    seen = [start]
    while todo:
        way = todo.pop(0)
        if way[-1] == goal:
            return way
        for n in self.neighbours(way[-1]):
            if n not in seen:
                seen.append(n)
                longer = list(way)
                longer.append(n)
                todo.append(longer)
"""
GROWS_THE_WAY = "way.append(n)\n                todo.append(way)"
DIJKSTRA = """
def dijkstra(self, start, goal, cost):
    todo, paid, ways = [start], {start: 0}, {start: [start]}
    while todo:
        cell = min(todo, key=paid.get)
        todo.remove(cell)
        for n in self.neighbours(cell):
            total = paid[cell] + cost(cell, n)
            if n not in paid or total < paid[n]:
                paid[n], ways[n] = total, [*ways[cell], n]
                todo.append(n)
    return ways.get(goal)
"""
GENERATE = """
def generateSearch(self, start):
    inside, todo = [start], [start]
    while todo:
        cell = todo.pop(random.randrange(len(todo)))
        for d in range(4):
            n = self.move(cell, d)
            if self.onBoard(n) and n not in inside:
                self.setEdge(cell, d)
                inside.append(n)
                todo.append(n)
"""


def slipped(method, right, wrong):
    assert right in method
    name = method.split("(")[0].split()[-1]
    return feedback(graded(having(method.replace(right, wrong)), f"exercise:{name}", checks_only=True))


@pytest.mark.parametrize(
    ("method", "right", "wrong", "cause"),
    [
        (NEIGHBOURS, "self.move", "move", "run.cause.no_self"),
        (NEIGHBOURS, "self.edge", "maze.edge", "run.cause.other_for_self"),
        (NEIGHBOURS, "found.append", "found.add", "run.cause.no_attribute.list"),
        (NEIGHBOURS, "    return found", "        return found", "run.cause.early_return"),
        (NEIGHBOURS, "return found", "return found.reverse()", "run.cause.gives_none"),
        (NEIGHBOURS, "range(4)", "self.VECS", "why.no_direction"),
        (MARK, '] = "*"', '] == "*"', "run.cause.compares"),
        (MARK, "clearMarks()", "clearMarks", "run.cause.no_brackets"),
        (MARK, "[x][y]", "[y][x]", "why.row_before_column"),
        (BFS, "list(way)", "way", "run.cause.same_list"),
        (BFS, "longer.append(n)\n                todo.append(longer)", GROWS_THE_WAY, "run.cause.grown_in_place"),
        (BFS, "pop(0)", "pop()", "why.takes_newest"),
        (BFS, "seen = [start]", "seen = {[0, 0]: 1}", "run.cause.list_as_key"),
        (DIJKSTRA, "paid[cell] + cost", "cost", "why.costs_not_summed"),
        (DIJKSTRA, "paid[cell] + cost", "1 + cost", "why.costs_not_summed"),
        (DIJKSTRA, "[*ways[cell], n]", "0; ways[n] = ways[cell]; ways[n].append(n)", "run.cause.same_list"),
        (DIJKSTRA, "n not in paid or ", "", "run.cause.missing_key"),
        (GENERATE, "setEdge(cell, d)", "setEdge(n, d)", "why.wrong_end"),
        (GENERATE, "self.onBoard(n) and ", "", "why.leaves_the_board"),
        (GENERATE, "setEdge(cell, d)", "setEdge(cell, n)", "why.no_direction"),
    ],
    ids=lambda value: value.split("(")[0].strip(),
)
def test_a_slip_is_named(method, right, wrong, cause):
    found = slipped(method, right, wrong)
    assert (found.diagnosis.key, found.broken_diagnoses) == (cause, ())
    assert not found.place.code.startswith("def ")


@pytest.mark.parametrize(
    ("after", "has_guess", "kind"),
    [(None, True, None), ("for n in b:", False, "name"), ("    for n in a:", True, "indentation")],
    ids=["no mend", "a typo", "another slip"],
)
def test_a_symptom_is_not_called_a_cause_and_its_guess_gives_way_to_a_typo(after, has_guess, kind):
    (exercise,) = graded(having(DIJKSTRA.replace("n not in paid or ", "")), "dijkstra", checks_only=True).exercises
    mend = after and Mend(Place("f.py", 1), "for n in a:", after)
    told = WORDS.causes(replace(exercise, mend=mend), exercise.first_problem.feedback)
    assert told["What stands out:"].startswith("The dict `paid` has no key")
    assert (WORDS("run.guess.missing_key") in told["What stands out:"]) == has_guess
    assert told.get("Likely cause:") == (kind and WORDS(f"report.slip.{kind}"))


@pytest.mark.parametrize("table", ["run.cause", "why", "generate.cause"])
def test_each_guess_belongs_to_a_diagnosis(table):
    guesses = WORDS.entry(f"{table.partition('.')[0]}.guess")
    assert guesses and [name for name in guesses if not WORDS.entry(f"{table}.{name}")] == []


def test_a_missing_return_is_claimed_only_where_one_can_be_missed():
    method = "def countEdges(self):\n    n = str(self.canGo).count('True')\n    return n"
    assert slipped(method, "return n", "if n: return n").diagnosis.key == "why.no_return_reached"
    assert slipped(method, "return n", "return n or None").diagnosis is None


def test_a_needless_self_is_claimed_only_where_there_is_one():
    assert slipped(BFS, "== goal", "== self.goal").diagnosis.key == "run.cause.needless_self"
    method = BFS.replace("todo = ", "maze = self; todo = ")
    assert slipped(method, "== goal", "== maze.goal").diagnosis.key == "run.cause.unknown_member"


def test_a_crash_shows_the_values_of_its_line():
    found = slipped(IS_PATH, "len(path) - 1", "len(path)")
    assert found.diagnosis.key == "run.cause.past_the_end"
    assert [WORDS.say(value)[:17] for value in found.values] == ["`i + 1` was 1", "`path` had 1 item", "`i` was 0"]


def test_an_unfit_value_is_traced_to_its_line():
    found = slipped(IS_PATH, "range(len(path) - 1)", "path")
    assert WORDS.say(found.values[-1]) == "`i` got that value from `for i in path`"


def test_a_function_that_was_handed_in_has_the_students_name():
    found = slipped(DIJKSTRA, "cost(cell, n)", "cost(n)")
    assert "<locals>" not in WORDS.say(found.finding) and "cost takes 2" in WORDS.say(found.diagnosis)


def test_a_harmless_pattern_is_not_blamed_for_another_fault():
    found = slipped(NEIGHBOURS.replace("found = []", "found = []; c == c; [[0] * 2] * 2"), "range(4)", "range(3)")
    assert found.diagnosis.key == "why.direction_forgotten"


def test_an_endless_loop_shows_the_start_of_what_it_printed():
    found = feedback(graded(starting("countEdges", "n = 1\nwhile n:\n    print('n is', n)"), "countEdges"))
    assert found.place.code == "while n:" and found.printed.startswith("n is 1\nn is 1\n")
    assert found.diagnosis.key == "run.cause.loop_stands_still"


def test_a_recursion_is_not_blamed_on_the_helpers_on_top():
    found = slipped(NEIGHBOURS, "self.move(c, d)", "self.neighbours(self.move(c, d))")
    assert "self.neighbours(" in found.place.code and found.diagnosis.key == "run.cause.calls_itself_with"


def test_a_replay_does_not_hide_the_fault():
    method = NEIGHBOURS.replace("self.edge", "maze.edge")
    with pytest.raises(NameError, match="maze"):
        exec(having(method) + slipped(NEIGHBOURS, "self.edge", "maze.edge").replay, {"__name__": "mine"})


def test_a_diagnosis_that_raises_is_kept_for_verify_and_costs_nothing(monkeypatch):
    before = graded(having(NEIGHBOURS.replace("(4)", "(3)")), "neighbours", checks_only=True)
    monkeypatch.setattr(COURSE["neighbours"], "diagnoses", [lambda evidence: 1 / 0, *COURSE["neighbours"].diagnoses])
    after = graded(having(NEIGHBOURS.replace("(4)", "(3)")), "neighbours", checks_only=True)
    assert "ZeroDivisionError" in feedback(after).broken_diagnoses[0]
    assert after.points == before.points and replace(feedback(after), broken_diagnoses=()) == feedback(before)


STUB = "    def markPath(self, path):\n        raise NotImplementedError\n"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (having(MARK + "    raise NotImplementedError"), "raise_below"),
        (starting("markPath", "raise NotImplementedError"), "raise_above"),
        (f"{RIGHT}\nclass Laby:\n{STUB}", "class_twice"),
        (RIGHT.replace("    def search(", f"{STUB}\n    def search("), "defined_twice"),
    ],
    ids=["below", "above", "class", "method"],
)
def test_finished_code_that_counts_as_not_started_is_told_why(source, cause):
    (exercise,) = graded(source, "markPath").exercises
    assert exercise.first_problem.feedback.diagnosis.key == f"run.cause.{cause}"


def test_a_second_class_gets_a_note_unless_it_builds_on_the_first():
    assert "run.class_twice" in [note.message.key for note in graded(f"class Laby: pass\n{RIGHT}", "markPath").notes]
    assert graded(f"{RIGHT}\nclass Laby(Laby): pass", "markPath").notes == ()


def test_a_change_lands_on_its_node_whatever_stands_before_it():
    source = "x = (\nclass A:\n\tdef f(self):\n\t\tgrösse = 'ä'; y = 1\n\t\treturn y\n"
    (function,) = functions_in(Runner(Program("laby.py", source), judge().sandbox), ["f"])
    one = next(node for node in ast.walk(function) if getattr(node, "value", None) == 1)
    assert changed(source, {one: "2", function.body[-1]: "pass\npass"}).endswith("'ä'; y = 2\n\t\tpass\n\t\tpass\n")


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        ("    x = 1", "x = 1", "indentation"),
        ("a()\nb()", "b()\na()", "order"),
        ("a()", "a()\nseen.add(n)", "missing_store"),
        ("f(a, b)", "f(b, a)", "swapped"),
        ("range(n)", "range(n - 1)", "number"),
        ("max(a)", "min(a)", "method"),
        ("f(a)", "f(b)", "name"),
        ("len(f(n))", "len(f(y))", "name"),
        ("if a or not b:", "if a and (not b):", "and_or"),
        ("for x in xs[:-1]:", "for x in xs:", "slice"),
        ("if a < b:", "if a <= b:", "comparison"),
    ],
)
def test_a_mend_tells_the_kind_of_its_slip(before, after, kind):
    assert kind_of(Mend(Place("f.py", 1), before, after)).key == f"report.slip.{kind}"
