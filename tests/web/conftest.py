import pytest
from submissions import COURSE
from workbench_kit import Student

from grader.teacher.material.workbench import write_workbench


@pytest.fixture(scope="session")
def workbench(tmp_path_factory):
    path = tmp_path_factory.mktemp("workbench") / "laby.html"
    write_workbench(path, COURSE)
    return path


@pytest.fixture(scope="session")
def student(browser, workbench):
    """One page for many tests, since Python takes seconds to start. It must make no request and have no error."""
    context = browser.new_context(offline=True, reduced_motion="reduce", viewport={"width": 1440, "height": 860})
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    context.on("request", lambda request: request.url.startswith(("file:", "data:", "blob:")) or faults.append(request))
    yield Student(page, workbench)
    context.close()
    assert not faults
