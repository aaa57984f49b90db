"""What a call's turtles draw."""

from grader.core.call import Answer, Call
from grader.core.result import Finding


def other_picture(call: Call, answer: Answer, right: Answer) -> Finding | None:
    if answer.drawing == right.drawing or not (call.watch and call.watch.drawing):
        return None
    from grader.course.drawings.rule import other_drawing

    return other_drawing(answer.drawing, right.drawing)
