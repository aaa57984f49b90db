"""Bytes as editors and spreadsheets save them, to text."""

_NARROW = ["utf_8", "cp1252", "latin_1"]  # of these, the first that fits is right
_WIDE = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]  # in these, every space and line end holds a zero byte


def text_of(data: bytes) -> str:
    """The text, with "\\n" line ends."""
    from charset_normalizer import from_bytes

    is_wide = b"\0" in data or data[:2] in (b"\xff\xfe", b"\xfe\xff")
    # Code looks like noise to a detector made for prose, so no reading is turned down for that.
    readings = from_bytes(data, cp_isolation=_NARROW + _WIDE * is_wide, threshold=100, preemptive_behaviour=False)
    reading = readings.best() if is_wide else min(readings, key=lambda reading: _NARROW.index(reading.encoding))
    return str(reading).replace("\r\n", "\n").replace("\r", "\n")
