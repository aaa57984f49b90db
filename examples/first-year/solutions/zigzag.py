import turtle


def zigzag(pen: turtle.Turtle, teeth: int, size: int) -> None:
    """Draw a row of teeth, from where the pen is to the right. A tooth goes up at
    45 degrees for size steps, and then down at 45 degrees for size steps.

    There are 1 to 12 teeth, and size is between 10 and 60.

    >>> zigzag(turtle.Turtle(), 3, 40)
    """
    assert 1 <= teeth <= 12 and 10 <= size <= 60
    pen.left(45)
    for _ in range(teeth):
        pen.forward(size)
        pen.right(90)
        pen.forward(size)
        pen.left(90)
