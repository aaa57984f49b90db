from shop import is_cheap


def test_just_below():
    assert is_cheap(9.99)
