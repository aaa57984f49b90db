"""The public interface for writing exercises. The built-in ones, in `grader.mazes`, use nothing else."""

from grader.course.exercise import GIVEN, Cases, Check, Evidence, Exercise
from grader.model.call import Answer, Call, Case, Costs, Lookup, Opaque, Picks, Trial
from grader.model.maze import Cell, Edge, Maze, edge_between
from grader.model.message import Message
from grader.model.picture import Picture
from grader.model.result import Finding

__all__ = [
    "GIVEN",
    "Answer",
    "Call",
    "Case",
    "Cases",
    "Cell",
    "Check",
    "Costs",
    "Edge",
    "Evidence",
    "Exercise",
    "Finding",
    "Lookup",
    "Maze",
    "Message",
    "Opaque",
    "Picks",
    "Picture",
    "Trial",
    "edge_between",
]
