"""Python source to a syntax tree, on the host. Nothing is run."""

import ast
import threading
import warnings

_one_at_a_time = threading.Lock()  # Python 3.11's parser keeps a counter that threads share


def parsed(source: str) -> ast.Module:
    with _one_at_a_time, warnings.catch_warnings(action="ignore"):
        return ast.parse(source)
