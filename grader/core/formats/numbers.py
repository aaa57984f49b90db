"""Points as people read and write them. They are exact fractions in between."""

import re
from fractions import Fraction


def rounded(value: Fraction, step: Fraction) -> Fraction:
    """The nearest multiple of `step`. Ties go up."""
    return (value / step + Fraction(1, 2)) // 1 * step


def number(value: Fraction | None) -> str:
    """With at most two decimals, such as "7.5". Nothing for None."""
    if value is None:
        return ""
    hundredths = (200 * value.numerator + value.denominator) // (2 * value.denominator)
    return f"{hundredths / 100:.2f}".rstrip("0").removesuffix(".")


def parse_number(text: str) -> Fraction | None:
    """Reads "7.5", "7,5", "7 1/2" and "7½"."""
    text = text.replace(",", ".").replace("−", "-").replace("½", " 1/2").strip()
    if mixed := re.fullmatch(r"(\d{1,9}) +1/2|1/2", text):
        return int(mixed[1] or 0) + Fraction(1, 2)
    return Fraction(text) if re.fullmatch(r"[+-]?(\d{1,15}\.?\d{0,20}|\.\d{1,20})(E[+-]\d\d)?", text) else None
