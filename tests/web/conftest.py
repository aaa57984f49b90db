"""A Python takes seconds to start, and a page one to load, so tests share them."""

import re
from contextlib import contextmanager

import pytest
from submissions import COURSE
from workbench_kit import Student

from grader.teacher.material.workbench import write_workbench

LAPTOP = {"width": 1366, "height": 650}


def without_python(path):
    """Nor has it the lesson's pictures and widgets, which take a third of the time to load."""
    light, page = path.with_stem(f"light-{path.stem}"), path.read_text("utf-8")
    page = re.sub(r'(data-archive="\w+">)(<!--[^-]*-->)*', r"\1", page)
    light.write_text(re.sub(r'<img [^>]*src="data:[^>]*>|<(search-quiz|newest-slider).*?</\1>', "", page, flags=re.S))
    return light


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    write_workbench(path := tmp_path_factory.mktemp("workbench") / "laby.html", COURSE)
    return path


@pytest.fixture(scope="session")
def second_week(workbench):
    write_workbench(path := workbench.with_name("week2.html"), COURSE, ["search"], given=["neighbours"])
    return path


@pytest.fixture(scope="session")
def light_workbench(workbench):
    return without_python(workbench)


@pytest.fixture(scope="session")
def light_second_week(second_week):
    return without_python(second_week)


@pytest.fixture(scope="session")
def sitting(browser):
    """Opens a page. It must make no request and have no error."""

    @contextmanager
    def student(place, before="", **options):
        address = place if isinstance(place, str) else place.as_uri()
        with browser.new_context(**{"reduced_motion": "reduce", "viewport": LAPTOP} | options) as context:
            page, faults, allowed = context.new_page(), [], (address, "data:", "blob:")
            page.on("pageerror", lambda error: faults.append(error))
            context.on("request", lambda request: request.url.startswith(allowed) or faults.append(request))
            context.add_init_script(before or ";")
            yield Student(page, address)
        assert not faults

    return student


@pytest.fixture(scope="session")
def student(sitting, workbench):
    with sitting(workbench, offline=True) as student:
        yield student
