"""Where the statistical checks look, and the bounds they hold to.

Each bound lies a little outside the means of all right variants. `python -m reference.generators.calibrate`
measures those, and verifies every scale.
"""

from grader.mazes.generate_cases import Board
from grader.mazes.generate_measures import across, dead_ends, depth_first, detours, distance, forks, straight
from grader.mazes.generate_statistics import Limit, Probe, Survey

# On a ladder the to-do list stays short, so a draw that misses one end of it shows at once.
SEARCH_ON_A_LADDER = Probe(Board(12, 2, (0, 0)), [Limit(straight, 15.1, 0.73), Limit(across, 13.9, -0.32)])
SEARCH_ON_A_SQUARE = Probe(
    Board(6, 6, (0, 0)),
    [
        Limit(detours, 7.1, 5.0),
        Limit(detours, 4.2, -3.4),
        Limit(distance, 6.66, 0.67),
        Limit(distance, 6.14, -0.52),
        Limit(dead_ends, 14.5, 1.02),
        Limit(dead_ends, 11.6, -0.95),
        Limit(straight, 18.7, 1.35),
    ],
)
NEVER_NEWEST = Probe(
    Board(6, 6, (0, 0), 0),
    [
        Limit(straight, 20.1, 1.4),
        Limit(distance, 7.41, 0.31),
        Limit(distance, 6.5, -0.43),
        Limit(dead_ends, 11.8, 1.2),
        Limit(detours, 10.5, 6.5),
    ],
)
SELDOM_NEWEST = Probe(
    Board(7, 7, (3, 3), 0.3),
    [Limit(distance, 8.26, 1.12), Limit(distance, 6.92, -0.39), Limit(detours, 11.9, -2.9)],
)
# A list that has lost its order makes the corridor jump where it should go back, and a ladder has many such places.
MOSTLY_NEWEST = Probe(
    Board(40, 2, (0, 0), 0.9),
    [Limit(forks, 5.9, 2.3), Limit(dead_ends, 14.0, 1.95), Limit(depth_first, 0.34, 0.44)],
)
ALWAYS_NEWEST = Probe(
    Board(10, 10, (4, 5), 1),
    [Limit(across, 53.7, 2.9), Limit(across, 45.3, -3.0), Limit(dead_ends, 8.8, -0.96)],
)
KRUSKAL = Probe(
    Board(8, 8),
    [
        Limit(distance, 9.54, -1.05),
        Limit(dead_ends, 22.1, 1.45),
        Limit(dead_ends, 16.7, -2.7),
        Limit(across, 33.3, 2.9),
        Limit(across, 29.7, -2.95),
        Limit(straight, 26.1, 2.05),
        Limit(detours, 38.3, -6.0),
        Limit(forks, 14.0, 1.9),
    ],
)

fair_draw = Survey([SEARCH_ON_A_LADDER, *[SEARCH_ON_A_SQUARE] * 5])
random_cell = Survey([NEVER_NEWEST])
random_neighbour = Survey([ALWAYS_NEWEST])
steered = Survey([MOSTLY_NEWEST, SELDOM_NEWEST])
whole_board = Survey([KRUSKAL])
