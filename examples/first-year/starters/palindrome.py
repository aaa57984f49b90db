def is_palindrome(text):
    """This code has two bugs. Mend it, so that it returns whether the text reads
    the same from both ends. Spaces and the case of letters do not count.

    Dieser Code hat zwei Fehler. Flicke ihn, damit er zurückgibt, ob sich der Text
    von beiden Enden gleich liest. Leerzeichen und Grossschreibung zählen nicht.

    >>> is_palindrome("Never odd or even")
    True
    >>> is_palindrome("Anna")
    True
    >>> is_palindrome("Alma")
    False
    """
    letters = text.replace(" ", "")
    letters.lower()
    left = 0
    right = len(letters) - 1
    while left < right - 1:
        if letters[left] != letters[right]:
            return False
        left += 1
        right -= 1
    return True
