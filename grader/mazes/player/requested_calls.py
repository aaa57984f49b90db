"""Which calls a request stands for."""

import textwrap
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from dataclasses import replace

from grader.core.errors import UsageError
from grader.core.limits import Limits
from grader.core.program import Program
from grader.core.result import Note
from grader.course import Call, Case, Exercise, Message
from grader.course.loading import Course, load_course
from grader.judge.asking.case_set import CaseSource
from grader.judge.judge import Judge
from grader.judge.notes import notes
from grader.judge.replay import call_text
from grader.mazes.drawing.picture import Picture
from grader.mazes.player.model import Request, Run, Show
from grader.mazes.player.runs import run_of
from grader.mazes.player.shown_maze import ShownMaze, fits_any_maze, maze_for
from grader.reports.wording import Wording
from grader.sandbox.runner import Runner

MOST_RUNS = 8
_MOST_STEPS = Limits().budget(40 * 40)  # nobody waits longer for a picture, however large the maze
_LARGEST_EXAMPLE = 144


def shown(judge: Judge, program: Program, request: Request, words: Wording) -> Show:
    exercises, runner = _exercises(judge.course, request.names), Runner(program, judge.sandbox)
    if request.failed is not None:
        return _counterexample(judge, runner, exercises, request, words)
    # A teacher's exercise may expect anything, so by default it gets one of its own cases.
    own = [exercise for exercise in exercises if exercise not in load_course().exercises]
    return side_by_side(runner, exercises, request, {e: _example(e, judge.cases, request.seed) for e in own})


def side_by_side(
    runner: Runner, exercises: Sequence[Exercise], request: Request, examples: Mapping[Exercise, Case]
) -> Show:
    """All on one maze, but for those that have to run on their example."""
    maze = maze_for(request, {name for exercise in exercises for name in exercise.params})
    calls = [(e, *call) for e in exercises for call in _calls(e, maze, request, examples.get(e, ()))]
    if len(calls) > MOST_RUNS:
        raise UsageError(Message("show.error.too_many", count=len(calls), most=MOST_RUNS))
    runs = []
    for exercise, title, case in calls:
        terrain = maze.terrain if case[-1].state.get("maze") is maze.maze else {}
        runs.append(run_of(_capped(runner, exercise, case), exercise, case, title, terrain))
    return Show(runs, notes(runner, needs_class=any(exercise.method for exercise in exercises)), runner)


def maze_alone(request: Request) -> Show:
    chosen = maze_for(request, set())
    return Show([Run("", Picture(chosen.maze, start=chosen.start, goal=chosen.goal, costs=chosen.terrain))])


def _capped(runner: Runner, exercise: Exercise, case: Case) -> Runner:
    capped = copy(runner)
    capped.sandbox = replace(runner.sandbox, limits=Limits(steps=min(1, _MOST_STEPS / runner.budget(exercise, case))))
    return capped


def _exercises(course: Course, names: Sequence[str]) -> list[Exercise]:
    """In the order asked for. Here a name that is both an exercise and a unit means the exercise."""
    own = {exercise.name.lower() for exercise in course.exercises}
    chosen = (course.select([f"exercise:{name}" if name.lower() in own else name]) for name in names)
    return list(dict.fromkeys(exercise for exercises in chosen for exercise in exercises))


def _calls(exercise: Exercise, maze: ShownMaze, request: Request, example: Case) -> Iterator[tuple[str, Case]]:
    """Titles and cases."""
    if example and not (fits_any_maze(exercise) and (request.file or request.size)):
        yield _title(exercise, example[-1]), example
        return
    closed = exercise.result == "walls" and not any(call.state and any(call.maze.openings) for call in example)
    if "newest" in exercise.params:
        for newest in request.newest:
            yield f"{exercise.name}, newest = {newest:g}", (maze.call(exercise, newest, closed),)
    else:
        yield exercise.name, (maze.call(exercise, 0, closed),)


def _example(exercise: Exercise, source: CaseSource, seed: int) -> Case:
    """The largest case that is easy to take in; the seed steps through the smaller ones."""
    cases = [case for family in source[exercise].public.values() for case in family]
    cases.sort(key=lambda case: (case[-1].size > _LARGEST_EXAMPLE, -case[-1].size))
    return cases[seed % len(cases)]


def _title(exercise: Exercise, call: Call) -> str:
    return textwrap.shorten(call_text(exercise, call).removeprefix("maze."), 200, placeholder=" ...")


def _counterexample(
    judge: Judge, runner: Runner, exercises: Sequence[Exercise], request: Request, words: Wording
) -> Show:
    wanted = (request.failed or "").lower()
    known = dict.fromkeys(check.name for exercise in exercises or words.course.exercises for check in exercise.checks)
    if wanted and wanted not in map(str.lower, known):
        raise UsageError(Message("show.error.no_check", name=request.failed, names=", ".join(known)))
    narrowed = copy(judge)
    narrowed.exercises = tuple(exercises) or judge.exercises
    result = narrowed.grade(runner.program)
    failures = (
        (exercise, check, check.feedback)
        for exercise in result.exercises
        for check in exercise.checks
        if check.status == "failed" and check.feedback and wanted in ("", check.name.lower())
    )
    if (failure := next(failures, None)) is None:
        raise UsageError(Message("show.error.nothing_failed"))
    verdict, check, feedback = failure
    heading = Message("show.failed", exercise=verdict.name, check=words.title(verdict, check))
    said = [Note(Message("report.given_first", method=method.name)) for method in result.broken_given[:1]]
    causes = words.causes(verdict, feedback).values()
    said += [Note(heading), *[Note(Message(text)) for text in [words.follow_on(verdict)] if text]]
    said.append(Note(feedback.finding, feedback.met_at))
    said += [Note(Message(cause), words.cause_place(verdict, feedback)) for cause in causes]
    pictures = [picture for picture in feedback.finding.pictures if isinstance(picture, Picture)]
    stills = [Run(words.say(p.caption) if p.caption else "", p) for p in pictures]
    if not feedback.case:
        return Show(stills, said)
    exercise, call = judge.course[verdict.name], feedback.case[-1]
    run = run_of(runner, exercise, feedback.case, _title(exercise, call), {})
    # The check's own picture of the answer marks the fault, so the run ends on that one.
    twin = next((still for still in stills if _show_the_same(still.picture, run.picture)), Run("", run.picture))
    run = replace(run, title=" - ".join(filter(None, [run.title, twin.title])), picture=twin.picture, remarks=())
    return Show([run, *(still for still in stills if still is not twin)], said, runner)


def _show_the_same(one: Picture | None, other: Picture | None) -> bool:
    return bool(one and other and one.maze == other.maze and list(one.path) == list(other.path))
