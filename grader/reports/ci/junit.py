"""JUnit XML as GitLab reads it: a suite for each exercise, a test case for each check."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring

from grader.core.result import ExerciseResult, Result
from grader.core.texts import printable
from grader.reports.ci.platform import CiPlatform
from grader.reports.plain_text import check_text, headline
from grader.reports.wording import Wording

_ELEMENTS = {"failed": "failure", "grader-error": "error", "not-started": "skipped", "skipped": "skipped"}


def render(result: Result, words: Wording) -> str:
    root = Element("testsuites", name=_safe(result.file))
    root.extend(_suite(exercise, result, words) for exercise in (*result.broken_given, *result.exercises))
    for element in (root, *root):
        for count, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
            element.set(count, str(len(list(element.iter(tag)))))
    indent(root)
    # ASCII with character references is right in whatever encoding the shell redirects it.
    return str(tostring(root, "us-ascii"), "ascii")


def _suite(exercise: ExerciseResult, result: Result, words: Wording) -> Element:
    suite = Element("testsuite", name=exercise.name)
    context = _safe("\n".join([headline(exercise, words), *map(words.note, result.notes)]))
    for check in exercise.checks:
        case = SubElement(suite, "testcase", classname=exercise.name, name=check.name, file=_safe(result.file))
        if check.status != "passed":
            text = check_text(exercise, check, words)
            message = words.say(check.feedback.finding) if check.feedback else text
            SubElement(case, _ELEMENTS[check.status], message=_safe(message)).text = _safe(text)
        SubElement(case, "system-out").text = context
    return suite


def _safe(text: str) -> str:
    """XML has no way to write control characters, and GitLab acts on `[[ATTACHMENT|path]]`."""
    return printable(text, keep="\n").replace("[[ATTACHMENT", "[[ ATTACHMENT")


PLATFORM = CiPlatform(render)
