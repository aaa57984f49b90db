"""A class run survives what happens to its processes."""

import gc
import multiprocessing
import shutil
import subprocess
import sys
import threading
import uuid
from pathlib import Path

import psutil
import pytest
from submissions import RIGHT, graded, not_passed, starting

from grader.core.options import Options
from grader.core.program import Program
from grader.host import pool
from grader.host.local_judge import LocalJudge
from grader.host.wasm import instance
from grader.host.wasm.deep_stack import within
from grader.host.wasm.instance import WasmInstance

TERMS = Options(only=("countEdges",))


def unseen(count, code=""):
    """Programs that no cache knows; every second one is wrong."""
    marked = [starting("countEdges", f"mark = {uuid.uuid4().hex!r}\n{code}") for _ in range(count)]
    return [Program("laby.py", starting("countEdges", "return -1", s) if i % 2 else s) for i, s in enumerate(marked)]


def test_a_killed_worker_costs_nothing():
    killed = []

    def kill_one():
        if not killed:
            killed.append(multiprocessing.active_children()[0])
            killed[0].kill()

    results = pool.grade_all(TERMS, unseen(10), jobs=2, progress=kill_one)
    assert [not_passed(result) for result in results] == [[], ["countEdges"]] * 5
    assert killed
    assert multiprocessing.active_children() == []


def test_after_ctrl_c_the_next_run_goes_on(monkeypatch):
    programs, calls = unseen(6), []

    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        pool.grade_all(TERMS, programs, jobs=2, progress=interrupt)
    assert multiprocessing.active_children() == []
    usual = LocalJudge.grade
    monkeypatch.setattr(LocalJudge, "grade", lambda *args: calls.append(1) or usual(*args))
    assert [not_passed(result) for result in pool.grade_all(TERMS, programs, jobs=1)] == [[], ["countEdges"]] * 3
    assert len(calls) < len(programs)


def test_a_killed_run_leaves_no_process(tmp_path):
    for number, program in enumerate(unseen(6, "sum(range(10**5))")):
        (tmp_path / f"{number}.py").write_text(program.source, "utf-8")
    command = [
        sys.executable,
        "-m",
        "grader",
        "grade",
        tmp_path,
        "--out",
        tmp_path / "out",
        "--jobs",
        "2",
        "--seed",
        "0",
    ]
    run = psutil.Popen([*command, "--only", "countEdges"], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while len(children := run.children(recursive=True)) < 2:
        with pytest.raises(psutil.TimeoutExpired):
            run.wait(0.05)
    run.kill()
    assert all(ends(child) for child in children)


def ends(process):
    """An orphan may stay a zombie where nothing collects it."""
    for _ in range(600):
        try:
            if process.status() == psutil.STATUS_ZOMBIE or process.wait(0.1) or not process.is_running():
                return True
        except psutil.NoSuchProcess:
            return True
        except psutil.TimeoutExpired:
            continue
    return False


@pytest.mark.parametrize("start", [["grader"], [sys.executable, "-m", "grader"]], ids=["command", "module"])
def test_no_file_in_the_working_folder_is_imported(tmp_path, start):
    if not (program := shutil.which(start[0], path=Path(sys.executable).parent)):
        pytest.skip("this install has no grader command beside its Python")
    for name in ("pickle", "signal", "random", "multiprocessing", "threading"):
        source = f"open({str(tmp_path / 'ran')!r}, 'w')\nmark = {uuid.uuid4().hex!r}\n{RIGHT}"
        (tmp_path / f"{name}.py").write_text(source, "utf-8")
    command = ["grade", ".", "--out", "out", "--only", "countEdges", "--jobs", "2", "--seed", "0"]
    run = subprocess.run([program, *start[1:], *command], cwd=tmp_path, capture_output=True)
    assert run.returncode == 0, run.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("code", ["while True: pass", "1 / 0", "return -1", "pass"])
@pytest.mark.long(but=1)
def test_no_instance_outlives_its_program(code):
    """Each holds megabytes that the garbage collector does not count."""
    gc.collect()
    gc.disable()
    try:
        before = sum(isinstance(thing, WasmInstance) for thing in gc.get_objects())
        source = starting("neighbours", code, unseen(1)[0].source + f"\nMARK = {uuid.uuid4().hex!r}")
        graded(starting("generateKruskal", code, source), "neighbours,dfs,generateKruskal", follow_on=True)
        assert sum(isinstance(thing, WasmInstance) for thing in gc.get_objects()) == before
    finally:
        gc.enable()


def test_a_call_that_outlasts_the_clock_costs_only_its_exercise(monkeypatch):
    usual, released = WasmInstance._call, threading.Event()

    def stuck_at_one_case(self, request, budget):
        if "countEdges" in request and "compile" not in request and budget > 10**10:
            released.wait()
        return usual(self, request, budget)

    monkeypatch.setattr(WasmInstance, "_call", stuck_at_one_case)
    monkeypatch.setattr(instance, "within", lambda seconds, call: within(0 if seconds > 60 else seconds, call))
    try:
        result = graded(starting("countEdges", "assert 1000"), "countEdges,neighbours")
    finally:
        released.set()
    assert not_passed(result) == ["countEdges"]
    assert result.next_step.first_problem.name == "large"
