import pytest
from barcode import check_digit, is_valid


@pytest.mark.parametrize(("digits", "expected"), [("409182736455", 6), ("999999999999", 4)])
def test_other_digits(digits, expected):
    assert check_digit(digits) == expected


def test_thirteen_digits_are_refused():
    with pytest.raises(ValueError):
        check_digit("7610000000011")


def test_only_one_last_digit_is_right():
    assert [last for last in range(10) if is_valid(f"409182736455{last}")] == [6]


def test_the_length_counts():
    assert [is_valid(code) for code in ("", "761000000001", "76100000000110")] == [False, False, False]
