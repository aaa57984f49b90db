"""Bytes as editors and spreadsheets save them, to text."""

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "utf_16_le", "utf_16_be", "cp1252", "latin_1"]


def text_of(data: bytes) -> str:
    """The text, with "\\n" line ends."""
    from charset_normalizer import from_bytes

    # Code looks like noise to a detector made for prose, so no reading is turned down for that.
    text = str(from_bytes(data, cp_isolation=_ENCODINGS, threshold=100, preemptive_behaviour=False).best())
    return text.replace("\r\n", "\n").replace("\r", "\n")
