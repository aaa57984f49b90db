"""What the judge can ask. One instance makes the edits, and another runs them."""

from typing import Any

from . import editing, trying

OPERATIONS: dict[str, Any] = {
    "find_edits": editing.find_edits,
    "compile_edits": editing.compile_edits,
    "describe_edit": editing.describe_edit,
    "trace_cases": trying.trace_cases,
    "switch_in": trying.switch_in,
    "try_edits": trying.try_edits,
}
