def is_palindrome(text: str) -> bool:
    """Return whether the text reads the same from both ends. Spaces and the case of letters do not count.

    >>> is_palindrome("Never odd or even")
    True
    >>> is_palindrome("Anna")
    True
    >>> is_palindrome("Alma")
    False
    """
    letters = text.replace(" ", "").lower()
    return letters == letters[::-1]
