def check_digit(digits):
    """Return the check digit for a string of 12 digits. Multiply them by 1, 3, 1, 3, ...
    and add up. The check digit is what that sum lacks to a multiple of 10.
    Raise ValueError if the string is not 12 digits.

    >>> check_digit("761000000001")
    1
    """
    if len(digits) != 12 or not digits.isdigit():
        raise ValueError("12 digits are needed")
    total = sum(int(digit) * (3 if place % 2 else 1) for place, digit in enumerate(digits))
    return -total % 10


def is_valid(code):
    """Return whether the string is 13 digits, of which the last is the check digit of the others.

    >>> is_valid("7610000000011")
    True
    """
    return len(code) == 13 and code.isdigit() and check_digit(code[:12]) == int(code[12])
