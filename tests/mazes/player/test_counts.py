"""However a search is written, the player counts the cells that it took out."""

import json

import pytest

SEARCH = """
    def bfs(self, start, goal):
        came, todo = {start: [start]}, [start]
        FIRST
        TAKE
            if c == goal:
                return came[c]
            LOOK
                    came[n] = came[c] + [n]
                    todo.append(n)
"""
POP = "while todo:\n            c = todo.pop(0)"
EDGE = "for d in range(4):\n                n = self.move(c, d)\n                if n not in came and self.edge(c, d):"
CAN_GO = """i, j = c
            for n in [(i + 1, j), (i, j + 1), (i - 1, j), (i, j - 1)]:
                if n in came or not self.onBoard(n):
                    continue
                if self.canGo[min(i, n[0])][min(j, n[1])][0 if n[1] == j else 1]:"""


def search(take=POP, look=EDGE, first=""):
    return SEARCH.replace("TAKE", take).replace("LOOK", look).replace("FIRST", first)


@pytest.mark.parametrize(
    "methods",
    [
        search(),
        search(look=EDGE.replace("edge(c, d)", "edge(n, (d + 2) % 4)")),
        search(look=CAN_GO),
        search(take="for c in todo:"),
        search(take="while todo:\n            c, todo = todo[0], todo[1:]"),
    ],
    ids=["only unseen cells are asked", "from the other side", "canGo", "nothing leaves the list", "slices"],
)
def test_one_search_has_one_count(show, methods):
    assert json.loads(show("--run", "bfs", "--format", "json", methods=methods))["counts"]["examined"] == 143


def test_a_recursive_search_is_counted_too(show):
    methods = """
    def dfs(self, start, goal):
        seen = []
        def visit(x, y):
            seen.append((x, y))
            for d in range(4):
                if self.move((x, y), d) not in seen and self.edge((x, y), d):
                    visit(*self.move((x, y), d))
        visit(*start)
        return len(seen)
    """
    found = json.loads(show("--run", "dfs", "--size", 5, "--format", "json", methods=methods))
    assert (found["counts"], found["remarks"]) == ({"examined": 25}, ["It returned 25."])


def test_where_cells_cannot_be_counted_the_work_is_compared(show):
    table = "table = {c: self.neighbours(c) for c in self._cells()}"
    methods = search(look="for n in table[c]:\n                if n not in came:", first=table)
    found = json.loads(show("--run", "bfs,dfs", "--format", "json", methods=methods))
    bfs, dfs = (run["counts"] for run in found["runs"])
    assert "examined" not in bfs and bfs["work"] > dfs["work"]
    assert found["notes"][0].startswith("In bfs, no variable")
