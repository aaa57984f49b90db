"""The interpreter has its own addresses and its own stack, beside that of the C library."""

from submissions import judge

from grader.core.program import Program
from grader.sandbox.runner import Runner

DEEP = """
import cmath, functools, sys, time
sys.setrecursionlimit(10**6)

@functools.cache
def down(n):
    mine = time.strftime("%j %B", time.gmtime(86400 * n)), cmath.exp(n * 1j)
    total = n and n + down(n - 1)
    assert mine == (time.strftime("%j %B", time.gmtime(86400 * n)), cmath.exp(n * 1j))
    return total

assert down(1600) == 1600 * 1601 // 2
down(10**5)
"""


def test_deep_calls_through_c_are_right_until_the_stack_is_full():
    (((_, line), accident),) = Runner(Program("laby.py", DEEP), judge().sandbox).passed_over
    assert (line, accident.kind) in [(13, "RecursionError"), (13, "stack")]
