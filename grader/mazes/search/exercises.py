"""The unit on searching: its exercises, and the cases, rule and points of each check."""

from grader.course import Cases, Check, Exercise
from grader.course.exercise import Rule
from grader.mazes.checking import first_parts
from grader.mazes.checking.closing_checks import add_closing_checks, add_first_checks
from grader.mazes.checking.forms import loose_path
from grader.mazes.checking.symptoms import add_diagnoses, sides_swapped
from grader.mazes.families import family, squared
from grader.mazes.search import cases as route_cases
from grader.mazes.search import diagnoses as why
from grader.mazes.search import rules, todo_rules, trips
from grader.mazes.search.cases import SearchArguments

UNIT = "search"


def _any_search(name: str, params: tuple[str, ...], ask: SearchArguments) -> tuple[Exercise, Cases, Check]:
    """What all five share: a valid path, and None if there is none."""
    exercise = Exercise(name, ("start", "goal", *params), unit=UNIT, loops=2, remembers=True, readings=[loose_path])
    exercise.first_part = first_parts.explores
    journeys = ask.journeys()
    first = add_first_checks(exercise, "corridor", ask.corridors(), rules.walkable)
    valid = exercise.check(journeys, points=2, after=first, name="validPath")(rules.walkable)
    dead_ends = ask.about(trips.with_and_without_path, trips.dead_end)
    exercise.check(dead_ends, after=valid, name="noPath", kind="detail")(rules.walkable)
    return exercise, journeys, valid


def _closed(
    exercise: Exercise, ask: SearchArguments, rule: Rule, stays: Rule = rules.stays, **corners: tuple[Cases, Rule]
) -> Exercise:
    same_cell = ask.about(trips.staying, trips.any_stay), stays
    add_closing_checks(exercise, rule, ask.again(), ask.large(), sameCell=same_cell, **corners)
    return exercise


def _search() -> Exercise:
    ask = SearchArguments(pick=True)
    exercise, journeys, valid = _any_search("search", ("pick",), ask)
    asked = list(dict.fromkeys(cases for check in exercise.checks for cases in check.cases))
    choices = family(
        lambda: ask.each([trips.choice()]), secret=lambda rng, shape: ask(rng, trips.choice(*squared(shape)))
    )
    picks = exercise.check(choices, after=valid, name="usesPick", kind="algorithm")(todo_rules.asks_pick)
    todo = exercise.check(journeys, after=picks, name="todoList", kind="detail")(todo_rules.keeps_the_list)
    exercise.check(asked, after=todo, name="predecessors", kind="detail")(todo_rules.follows_the_search)
    return _closed(exercise, ask, todo_rules.follows_the_search, todo_rules.stays_put)


def _dfs() -> Exercise:
    ask = SearchArguments()
    exercise, journeys, valid = _any_search("dfs", (), ask)
    exercise.check(journeys, after=valid, name="noRepeats", kind="detail")(rules.simple)
    deep = exercise.sample(route_cases.rings(), points=2, after=valid, name="depthFirst", kind="algorithm")
    deep(rules.sometimes_the_long_way)
    return _closed(exercise, ask, rules.simple)


def _bfs() -> Exercise:
    ask = SearchArguments()
    exercise, journeys, valid = _any_search("bfs", (), ask)
    rounds = ask.about(trips.round_trips, trips.any_round_trip)
    wide = exercise.check(rounds, after=valid, name="breadthFirst", kind="algorithm")(rules.best)
    hard = ask.about(trips.easy_to_get_wrong, trips.crossing, is_main=True)
    exercise.check([journeys, hard], after=wide, name="shortest", kind="idea")(rules.best)
    return _closed(exercise, ask, rules.best)


def _cheapest_search(name: str, params: tuple[str, ...], ask: SearchArguments) -> Exercise:
    exercise, journeys, valid = _any_search(name, params, ask)
    exercise.check(journeys, points=2, after=valid, name="cheapest", kind="idea")(rules.best)
    if ask.estimate:
        guided = family(route_cases.guided_routes, secret=route_cases.any_guided_route)
        exercise.check(guided, points=2, after=valid, name="savesWork", kind="idea")(rules.saves_work)
    return _closed(exercise, ask, rules.best, anyCosts=(ask.odd_costs(), rules.best))


search = _search()
dfs = _dfs()
bfs = _bfs()
dijkstra = _cheapest_search("dijkstra", ("cost",), SearchArguments(cost=True))
a_star = _cheapest_search("aStar", ("cost", "estimate"), SearchArguments(cost=True, estimate=True))

_USUAL = why.about_the_ends, why.about_the_path, why.about_giving_up, sides_swapped
add_diagnoses(search, rules.simple, why.about_the_list, *_USUAL)
add_diagnoses(dfs, rules.simple, why.about_the_order, *_USUAL)
add_diagnoses(bfs, rules.best, why.about_the_order, *_USUAL)
add_diagnoses(dijkstra, rules.best, why.about_the_costs, *_USUAL)
add_diagnoses(a_star, rules.best, why.about_the_work, why.about_the_costs, *_USUAL)
