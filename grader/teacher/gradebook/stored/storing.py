"""Students and results as JSON, by their annotations. No module is named in it, so code can move freely.

A stored class may gain a field with a default, and may lose one. Renaming a field needs a new format.
"""

from typing import Any, TypeVar

from cattrs.preconf.json import make_converter

from grader.core.call import Call
from grader.core.message import Message
from grader.core.result import Finding
from grader.teacher.gradebook.stored.open_values import tagged, untagged

Stored = TypeVar("Stored")

_converter = make_converter(detailed_validation=False)
for _open in (Any, Call, Message, Finding, range):
    _converter.register_unstructure_hook(_open, tagged)
    _converter.register_structure_hook(_open, lambda stored, _: untagged(stored))
for _number in (int, float):  # whole points stay an int, and quarters a float
    _converter.register_structure_hook(_number, lambda stored, _: stored + 0)
_converter.register_structure_hook(bool, lambda stored, _: bool(stored))


def to_json(value: Any, kind: Any) -> Any:
    return _converter.unstructure(value, kind)


def from_json(stored: Any, kind: type[Stored]) -> Stored:
    return _converter.structure(stored, kind)
