"""An instance copies each page of the image that it writes to, so new objects had better lie together."""

import gc

_MOST_PLUGS = 40_000
_SIZES = (1 << 16, 1 << 13, 1024, *range(512, 0, -16), 2, 0)
_plugs: list[object] = []


def fill_holes() -> None:
    """Importing has left them all over the heap. The allocator keeps to its end only when no hole fits."""
    _plugs.extend([None] * _MOST_PLUGS)  # if it grew later, it would leave holes of its own
    end, count = max(map(id, gc.get_objects())), 0
    for size in _SIZES:
        at_the_end = 0
        while count < _MOST_PLUGS and at_the_end < (2 if size > 512 else 50):
            plug = _plugs[count] = b"\1" * size if size else object()
            count, at_the_end = count + 1, (at_the_end + 1) * (id(plug) > end)
