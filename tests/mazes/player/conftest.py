import pytest

from grader.cli.main import main
from grader.course.loading import load_course
from grader.course.snippets import merged


@pytest.fixture
def show(tmp_path, capsys):
    """Runs `grader show` on the reference, with `methods` put in; gives stdout, or stderr if `code` is not 0."""

    def run(*options, methods="", code=0):
        source = load_course().reference()
        (tmp_path / "laby.py").write_text(merged(source, f"class Laby:{methods}") if methods else source, "utf-8")
        assert main(["show", str(tmp_path), *map(str, options)]) == code
        printed = capsys.readouterr()
        return printed.err if code else printed.out

    return run


@pytest.fixture
def opened(show, page, tmp_path):
    """Opens the page at its end, where it stands for those who want no motion."""

    def open_page(*options, methods=""):
        show(*options, "--out", tmp_path / "show.html", methods=methods)
        page.emulate_media(reduced_motion="reduce")
        page.goto((tmp_path / "show.html").as_uri())
        return page

    return open_page
