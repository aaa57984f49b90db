"""Ready-made rules: an answer must be the solution's, and keep to what the statement forbids or requires."""

from typing import Any

from grader.core.call import Answer, Call
from grader.core.result import Finding
from grader.course.channels.files import other_files
from grader.course.channels.output import more_input, other_output
from grader.course.channels.picture import other_picture
from grader.course.channels.values import other_arguments, other_exception, other_value

CHANNELS = (more_input, other_exception, other_output, other_files, other_picture, other_arguments, other_value)
"""Each gets the call, the student's answer and the solution's. The first that finds a difference is told."""


def equals_reference(call: Call, answer: Answer) -> Finding | None:
    """Does what the solution does."""
    if (right := call.reference) is None:
        raise ValueError("equals_reference needs Cases(..., from_reference=True)")
    if finding := keeps_restrictions(call, answer):
        return finding
    return (_by_chance if call.comparison.is_random else _difference)(call, answer, right)


def _difference(call: Call, answer: Answer, right: Answer) -> Finding | None:
    for channel in CHANNELS:
        if finding := channel(call, answer, right):
            return finding
    return None


def _by_chance(call: Call, answer: Answer, right: Answer) -> Finding | None:
    """What does not depend on chance is told first, as it is plainer."""
    from grader.course.channels.chance import other_frequencies

    if not (call.watch and call.watch.repeats):
        return None
    left_alone = call.but(watch=call.watch._replace(arguments=call.comparison.kept, output=False))
    for run, _ in answer.seen.tally:
        if not call.expected.runs_out and run.seen.ran_out and (finding := more_input(left_alone, run, right)):
            return finding
        if run.changed_args and (finding := other_arguments(left_alone, run, Answer())):
            return finding
    return (call.expected.is_certain and _difference(call, answer, right)) or other_frequencies(call, answer)


def keeps_restrictions(call: Call, answer: Answer) -> Finding | None:
    """Keeps to what the statement forbids or requires."""
    if answer.seen.forbidden:
        name, module, line = answer.seen.forbidden
        return Finding("compare.forbidden", name=name, module=module, line=line)
    if answer.seen.recursion:
        return Finding("compare.no_recursion" if answer.seen.recursion == "none" else "compare.idle_recursion")
    return None


def in_the_right_form(call: Call, answer: Answer) -> Answer:
    """A reading: a tuple or a generator for a list, a list for a generator, or the right value as a string."""

    def meant(yours: Any, right: Any) -> Any:
        if isinstance(yours, list | tuple) and isinstance(right, list | tuple) and len(yours) == len(right):
            return type(right)(map(meant, yours, right))
        return right if isinstance(yours, str) and yours == str(right) else yours

    right = call.reference or Answer(call.expected)
    return answer.but(value=meant(answer.value, right.value), seen=answer.seen._replace(lazy=right.seen.lazy))
