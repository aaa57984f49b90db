from dataclasses import replace
from types import SimpleNamespace

import pytest

from grader.core.options import Options
from grader.core.program import Program
from grader.course.loading import load_course
from grader.host.local_judge import LocalJudge
from grader.intake.folders.submission import read_submission
from grader.intake.source import read_program
from grader.teacher.gradebook.handed_out import to_solve, without_points
from grader.teacher.hand_ins.given import GivenSolutions
from grader.teacher.material.skeleton import starting_files

MARKS = 'def double(n: int) -> int:\n    """Twice `n`."""\n    return 2 * n\n'
REPORT = 'import marks\n\n\ndef line(n: int) -> str:\n    """Twice `n`, as text."""\n    return str(marks.double(n))\n'


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, "utf-8")
    return folder


@pytest.fixture(scope="module")
def judge(tmp_path_factory):
    files = {"course.toml": 'file = "report.py"', "solutions/marks.py": MARKS, "solutions/report.py": REPORT}
    return LocalJudge(Options(write(tmp_path_factory.mktemp("course"), files)))


def test_a_solution_that_is_imported_keeps_its_file(judge):
    course = judge.course
    assert {e.name: course.student_file(e) for e in course.exercises} == {"double": "marks.py", "line": "report.py"}
    files = starting_files(course, course.exercises, "en")
    assert list(files) == ["report.py", "marks.py"]
    assert "import marks" in files["report.py"]
    assert "def double" in files["marks.py"]
    assert "2 * n" not in "".join(files.values())


@pytest.mark.parametrize(
    ("files", "passed"),
    [
        ({"report.py": REPORT, "marks.py": MARKS}, {"double", "line"}),
        ({"report.py": "", "Marks.py": MARKS}, {"double"}),
        ({"marks.py": MARKS}, {"double"}),
        ({"report.py": REPORT.replace("marks", "mine"), "mine.py": MARKS}, {"double", "line"}),
        ({"report.py": MARKS + REPORT.replace("import marks", "").replace("marks.", "")}, {"double", "line"}),
    ],
)
def test_each_exercise_is_graded_in_its_file(judge, tmp_path, files, passed):
    submission = read_submission(write(tmp_path, files), judge.course)
    assert not submission.rivals
    assert submission.program == read_program(tmp_path, judge.course)
    assert {e.name for e in judge.grade(submission.program, 1).exercises if e.status == "passed"} == passed


def test_a_fault_in_one_file_counts_once(judge, tmp_path):
    write(tmp_path, {"report.py": REPORT, "marks.py": MARKS.replace("2 * n", "3 * n")})
    teachers = LocalJudge(replace(judge.options, follow_on=True))
    double, line = teachers.grade(read_program(tmp_path, judge.course), 1).exercises
    assert (double.status, double.mend.place.file) == ("failed", "marks.py")
    assert (line.follows_from, line.points) == (("double",), line.max_points)


def test_a_starter_earns_nothing_by_itself(tmp_path):
    solution = 'def size(n: int) -> int:\n    """Without its sign."""\n    return n if n > 0 else -n\n'
    starter = solution.replace("else -n", "else n")
    write(tmp_path, {"course.toml": "", "solutions/size.py": solution, "starters/size.py": starter})
    judge = LocalJudge(Options(tmp_path))
    assert starting_files(judge.course, judge.exercises, "en") == {"size.py": starter}
    results = [judge.grade(Program("size.py", source), 1) for source in (starter, starter + "x = 1\n", solution)]
    assert [result.points / result.max_points for result in results] == [0, 0, 1]


def test_a_short_program_beside_a_given_one_is_the_students_own(tmp_path):
    solutions = {f"solutions/task{n}.py": f'"""Print {n}."""\nprint({n})\n' for n in (1, 2)}
    course = load_course(write(tmp_path / "course", {"course.toml": 'title = "Sheet"', **solutions}))
    files = starting_files(course, [course["task2"]], "en", [course["task1"]]) | {"task2.py": "print(2)\n"}
    assert GivenSolutions(course).in_program(read_program(write(tmp_path / "own", files), course)) == ["task1"]


@pytest.mark.parametrize("given", [(), ("task1",)])
def test_a_part_of_a_sheet_of_programs_is_known_from_the_class_s_files(tmp_path, given):
    solutions = {f"solutions/task{n}.py": f'"""Print {n}."""\nprint({n})\n' for n in (1, 2, 3, 4)}
    course = load_course(write(tmp_path / "course", {"course.toml": 'title = "Sheet"', **solutions}))
    files = starting_files(course, course.select(["task2", "task3"]), "en", [course[name] for name in given])
    students = [SimpleNamespace(program=read_program(write(tmp_path / "own", files), course))]
    assert without_points(students, course) == given
    assert to_solve(students, course, given) == ["exercise:task2", "exercise:task3"]


@pytest.mark.parametrize(
    ("keeping", "solved", "counts"),
    [(2, (2, 3), (2, 3)), (2, (2,), (2, 3)), (1, (2, 3), ()), (2, (2, 3, 4), ())],
    ids=["two kept the remark", "most left one out", "one cannot decide", "two are a week behind"],
)
def test_a_part_is_known_though_most_wrote_over_the_handout_s_remarks(tmp_path, keeping, solved, counts):
    solutions = {f"solutions/task{n}.py": f'"""Print {n}."""\nprint({n})\n' for n in (1, 2, 3, 4)}
    course = load_course(write(tmp_path / "course", {"course.toml": 'title = "Sheet"', **solutions}))
    kept = write(tmp_path / "kept", starting_files(course, course.select(["task2", "task3"]), "en"))
    bare = write(tmp_path / "bare", {f"task{n}.py": f"print({n})\n" for n in solved})
    students = [SimpleNamespace(program=read_program(folder, course)) for folder in [kept] * keeping + [bare] * 5]
    assert to_solve(students, course, ()) == [f"exercise:task{n}" for n in counts]
