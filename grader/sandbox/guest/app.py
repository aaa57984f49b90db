"""The sandbox's one export. Importing this module prepares the image."""

import gc
import json
import marshal
import sys
from typing import Any

import wit_world  # type: ignore[import-not-found]

from . import calling, compiling, loading, parsing
from .crossing import student
from .environment import heap, library, surroundings
from .slips import operations
from .watching import restrictions

library.import_everything()
surroundings.install()
loading.install(wit_world.tell)
student.Conversation.exchange = staticmethod(wit_world.exchange)

_OPERATIONS: dict[str, Any] = {
    "compile": compiling.compile_program,
    "converse": student.converse,
    "hook": restrictions.hook,
    "load": loading.load,
    "parse": parsing.parse,
    "recursion": restrictions.recursion,
    "restrict": restrictions.restrict,
    "reload": loading.start_afresh,
    "run": calling.run,
    **operations.OPERATIONS,
}
_to_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class WitWorld(wit_world.WitWorld):  # type: ignore[misc]
    def call(self, request: str) -> str:
        operation, arguments = marshal.loads(request.encode("latin-1"))
        return _to_json(_OPERATIONS[operation](**arguments))


sys.setrecursionlimit(1000 + 9)  # Python's default, and our own frames
gc.set_threshold(50_000)  # collections would take a tenth of the time, and find next to nothing
gc.collect()
if sys.platform != "emscripten":  # a browser copies the whole image, so there it must be small
    heap.fill_holes()
gc.freeze()  # else each collection copies the image's pages into the instance
