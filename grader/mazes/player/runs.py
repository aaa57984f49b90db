"""One call of the student's, watched in the sandbox."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import chain, pairwise

from grader.core.result import Note
from grader.core.texts import brief
from grader.course import Answer, Case, Exercise, Message
from grader.course.loading import load_course
from grader.judge.asking.absence import why_absent
from grader.judge.asking.accidents import finding_for
from grader.judge.asking.failure import is_stop
from grader.judge.explaining.failed_call import FailedCall
from grader.judge.verdict import defined_at
from grader.mazes import facts
from grader.mazes.drawing.call_picture import call_picture
from grader.mazes.drawing.picture import Picture
from grader.mazes.maze import Cell, Edge, Maze
from grader.mazes.player.model import Run
from grader.mazes.player.trace import looks_at, wall_changes
from grader.mazes.reading import as_cells, as_marks
from grader.sandbox.recording import watched
from grader.sandbox.runner import Runner
from grader.sandbox.wire import Accident


def run_of(runner: Runner, exercise: Exercise, case: Case, title: str, terrain: Mapping[Edge, float]) -> Run:
    """The `terrain` is drawn and counted even for a search that is not told about it."""
    question = call_picture(exercise, case[-1])
    question = question and replace(
        question, costs={} if exercise.result == "walls" else terrain or _unless_all_one(question.costs)
    )
    definition = runner.defined(exercise).get(exercise.name)
    if definition is None or definition.is_stub:
        names = {other.name for other in load_course().exercises}
        why = why_absent(exercise, runner, defined_at(exercise, runner), names)
        remarks = [Note(why.finding), *([Note(why.diagnosis, why.place)] if why.diagnosis else [])]
        return Run(title, question, exercise.name, remarks=remarks, finished=False)
    budget = 2 * runner.budget(exercise, case)
    outcome, told = watched(runner, exercise, case, budget)
    is_whole = not is_stop(outcome)
    if not is_whole and exercise.result != "walls":  # it may be the watching that took too long
        outcome = runner.observe(exercise, case, "", budget).outcomes[-1]
    answer = outcome if isinstance(outcome, Answer) else None
    run = Run(title, question, exercise.name, finished=answer is not None, case=case)
    if isinstance(outcome, Accident):
        run = replace(run, remarks=list(_what_happened(outcome, runner, exercise, case)))
    if question and exercise.result == "walls":
        return built(run, question, answer, told)
    if question:
        looks = looks_at(question.maze, told, is_whole)
        counts = {"looks": looks.count, "walls": len(looks.walls)} if looks.steps and is_whole else {}
        if counts and looks.picked:
            counts["picked"] = len(set(looks.picked))
        run = replace(run, steps=looks.steps, counts=counts)
    if not answer:
        return run
    run = _answered(run, exercise, answer)
    return run if is_whole else replace(run, remarks=[*run.remarks, Note(Message("show.cut"))])


def longest_path(tree: Maze) -> list[Cell]:
    """In a tree, the cell farthest from any cell is one end of a longest path."""

    def farthest(source: Cell) -> Cell:
        away = facts.distances(tree, source)
        return max(away, key=away.__getitem__)

    end = farthest((0, 0))
    return facts.best_path(tree, farthest(end), end) or []


def dead_ends(maze: Maze) -> list[Cell]:
    return [cell for cell, ways in Counter(chain(*maze.edges())).items() if ways == 1]


def _unless_all_one(costs: Mapping[Edge, float]) -> Mapping[Edge, float]:
    return {} if set(costs.values()) == {1} else costs


def _what_happened(accident: Accident, runner: Runner, exercise: Exercise, case: Case) -> Iterator[Note]:
    failed = FailedCall.of(accident, runner, exercise, case)
    own = {"steps": "show.stopped", "Unreadable": "show.unreadable"}.get(accident.kind)  # a note explains the latter
    message = Message(own) if own else finding_for(accident, case[-1])
    yield Note(message, failed.places[-1] if failed.places else None)
    if cause := failed.plain_cause():
        yield Note(cause)


def built(run: Run, question: Picture, answer: Answer | None, told: list[str]) -> Run:
    steps, traced = wall_changes(question.maze, told)
    maze = (answer and answer.maze) or traced
    cycle, pieces = facts.cycle(maze), len(facts.pieces(maze))
    counts = {"edges": len(maze.edges()), "dead_ends": len(dead_ends(maze))}
    if pieces > 1:
        counts["pieces"] = pieces
    elif not cycle:
        counts["longest"] = len(longest_path(maze)) - 1
    remarks = [*run.remarks, *[Note(Message("show.cycle"))] * bool(cycle)]
    picture = replace(question, maze=maze, bad_steps=cycle)
    return replace(run, picture=picture, before=question.maze, steps=steps, counts=counts, remarks=remarks)


def _answered(run: Run, exercise: Exercise, answer: Answer) -> Run:
    is_set = isinstance(answer.value, set)  # it has no order, so it is no path
    question, cells = run.picture, as_cells(list(answer.value) if is_set else answer.value)
    if question and exercise.result == "marks":
        marks = as_marks(answer.marks, question.maze) or {}
        labels = {cell: mark if isinstance(mark, str) else brief(mark) for cell, mark in marks.items() if mark != " "}
        return replace(run, picture=replace(question, labels=labels))
    if question and cells and not is_set and ("goal" in exercise.params or "c" not in exercise.params):
        return _with_path(run, question, cells)
    if question and cells:
        run = replace(run, picture=replace(question, labels=dict.fromkeys(cells, "*")))
    key = "show.no_path" if answer.value is None and "goal" in exercise.params else "show.returned"
    return replace(run, remarks=[Note(Message(key, value=brief(answer.value)))])


def _with_path(run: Run, question: Picture, path: list[Cell]) -> Run:
    wrong = [step for step in dict.fromkeys(pairwise(path)) if not question.maze.is_open(*step)]
    counts = {**run.counts, "steps": len(path) - 1}
    if question.costs and not wrong:
        counts["cost"] = facts.total(path, question.costs)
    remarks = [Note(Message("show.bad_step", here=a, there=b)) for a, b in wrong[:1]]
    if question.start and question.goal and (path[0], path[-1]) != (question.start, question.goal):
        remarks.append(Note(Message("show.wrong_ends", first=path[0], last=path[-1])))
    return replace(
        run, picture=replace(question, path=path, bad_steps=wrong), path=path, counts=counts, remarks=remarks
    )
