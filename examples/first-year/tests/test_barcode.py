import pytest
from barcode import check_digit, is_valid


def test_the_first_digit_counts_once():
    assert check_digit("200000000000") == 8


def test_the_second_digit_counts_three_times():
    assert check_digit("020000000000") == 4


def test_a_multiple_of_ten_lacks_nothing():
    assert check_digit("710000000000") == 0


def test_too_few_digits_are_refused():
    with pytest.raises(ValueError):
        check_digit("761")


def test_a_right_code_is_valid():
    assert is_valid("7612345678900")


def test_a_wrong_check_digit_is_noticed():
    assert not is_valid("7612345678901")


def test_letters_are_no_code():
    assert not is_valid("76123456789ab")
