"""What counts of a run's output, without the sandbox."""

import pytest

from grader.core.call import Answer, Call, Comparison, Read, Seen, Trial, Watch
from grader.core.texts import Texts
from grader.course.channels.dialogue import patterns_of
from grader.course.channels.output import other_greeting
from grader.course.comparing import equals_reference


def run(screen):
    """`<PROMPT|LINE>` stands for a call of `input`."""
    printed, *rest = screen.split("<")
    reads = []
    for part in rest:
        read, _, text = part.partition(">>") if ">>" in part else part.partition(">")
        reads.append(Read(len(printed), *read.split("|")))
        printed += text
    return Answer(printed=printed, seen=Seen(reads=tuple(reads)))


def call_for(right, **comparison):
    right = run(right)
    framed = Comparison(own_lines=frozenset(patterns_of(right)), is_framed=True, **comparison)
    return Call(typed=[read.line for read in right.seen.reads], reference=right, watch=Watch(True, comparison=framed))


SUM = "<First: |3>Total 3\n<Next: |4>Total 7\n"


@pytest.mark.parametrize(
    ("right", "yours", "how"),
    [
        (SUM, "<|3>Total 3  \n\n<|4>Total 7", {}),
        (SUM, "Type a number\n<|3>Total 3\nAnd one more <|4>Total 7\n", {}),
        (SUM, "Welcome\n=====\n<|3>Total 3\nNext?\n<|4>Total 7\nBye!\n", {}),
        ("Menu\n<Choice: |1>", "<Menu\n|1>", {}),
        ("Name?\n<|Bo>Hi Bo\n", "<Who? |Bo>Hi Bo\n", {}),
        ("11.000000000000002\n-0.00\n", "11.0\n0.00\n", {}),
        ("Area 3.14\n", "Area 3.1416\n", {"tolerance": 0.01}),
        ("<|65>1 min 5 s\n", "<|65>65 s are 01:05\n", {"numbers": True}),
        ("1234.5\n", "CHF 1234,50\n", {"numbers": True}),
        ("a\nb\n", "b\na\n", {"any_order": True}),
    ],
)
def test_what_does_not_count(right, yours, how):
    assert equals_reference(call_for(right, **how), run(yours)) is None


@pytest.mark.parametrize(
    ("right", "yours", "how", "said"),
    [
        (SUM, "<|3>Total 3\n<|4>Total 7\nTotal 7\n", {}, "printed 'Total 7', which does not belong"),
        (SUM, "Total 0\n<|3>Total 3\n<|4>Total 7\n", {}, "line 1, character 7"),
        (SUM, "Hello\n<|3>Total: 3\n<|4>Total 7\n", {}, "printed 'Total: 3', but 'Total 3'"),
        (SUM, "<|3><|4>Total 7\n", {}, "lacks the line 'Total 3'"),
        (SUM, "<|3>Total 3\n<|4>Total 7\nNone\n", {}, "'None'"),
        ("<|Bo>Bo\n<|end>", "<|Bo>Bo\n<|end>end\n", {}, "'end'"),
        (" *\n***\n", " *\n***\n*****\n", {}, "does not belong"),
        ("2.50\n", "2.5\n", {}, "character 4"),
        ("Count 3\n", "Count 4\n", {"tolerance": 1}, "character 7"),
        ("1 min 5 s\n", "5 s, 1 min\n", {"numbers": True}, "5 is missing"),
        ("7\n", " ".join(map(str, range(99))), {"numbers": True}, "so many numbers"),
        ("a\nb\nb\n", "b\na\n", {"any_order": True}, "lacks the line 'b'"),
    ],
)
def test_what_does(right, yours, how, said):
    assert said in Texts("en").say(equals_reference(call_for(right, **how), run(yours)))


def test_a_farewell_must_be_the_same_in_every_run():
    def finding(*endings):
        trials = (Trial(call_for(f"<|{n}>Is {n}\n"), run(f"<|{n}>Is {n}\n{end}")) for n, end in enumerate(endings))
        return other_greeting(trials)

    assert finding("Bye\n", "Bye\n") is None
    assert finding("", "Brr\n").key == "compare.aside"
    assert finding("Brr\n", "").key == "compare.aside_elsewhere"


def test_a_complaint_is_a_prompt_where_the_solution_answers_only_at_the_end():
    def finding(**how):
        runs = [("<|5>Is 5\n", "<n? |5>Is 5\n"), ("<|0><|5>Is 5\n", "<n? |0>Too small\n<n? |5>Is 5\n")]
        return other_greeting(Trial(call_for(right, **how), run(yours)) for right, yours in runs)

    assert finding(answers_last=True) is None and finding().key == "compare.aside"


def test_both_runs_are_shown_as_on_a_terminal():
    pictures = equals_reference(call_for(SUM), run("<n? |3>Total 3\n<n? |4>Total &\x1b\n")).pictures
    text = pictures[0].as_text(pictures, Texts("en"), 80)
    assert "  > n? 4\n  | Total &\\x1b\n          ^ differs here\n\nThe solution:\n  > First: 3\n" in text
    assert "n? <kbd>4</kbd>\nTotal <mark>&amp;\\x1b</mark>" in pictures[0].as_html(pictures, Texts("en"))
