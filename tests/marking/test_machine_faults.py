"""A fault of the machine leaves a submission unmarked, and the next run marks it."""

import os
import shutil
import signal
import subprocess
import sys
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from eigenkit_tools.marking import batch, chances, scheme
from eigenkit_tools.marking.confined import limits
from eigenkit_tools.marking.confined.limits import MachineFault, OutOfTime
from eigenkit_tools.marking.confined.process import Runner
from eigenkit_tools.marking.confined.rules import Rules
from eigenkit_tools.marking.confined.steps import Execute, Forget
from tests.marking import small

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="it needs Linux's confinement"),
]


@pytest.fixture(autouse=True)
def no_self_check(monkeypatch):
    monkeypatch.setattr(batch, "require_confinement", lambda *_: None)


@pytest.fixture
def runner():
    return Runner(Rules.hiding([], confined=True), seconds=0.1)


def when_the_student_runs(monkeypatch, action):
    """Do something to the student's process as its first short step starts."""
    start_step = limits.Watch.start_step
    done = []

    def patched(watch, seconds):
        start_step(watch, seconds)
        if seconds < limits.SLOW_STEP_SECONDS and not done:
            done.append(action(watch._process))

    monkeypatch.setattr(limits.Watch, "start_step", patched)


@pytest.mark.parametrize("fault", ["full disk", "marker's bug"])
def test_it_is_not_marked_yet_and_then_it_is(mark, monkeypatch, fault):
    small.hand_in({"a.ipynb": small.work("s1")})
    with monkeypatch.context() as broken:
        if fault == "full disk":
            broken.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
        else:
            broken.setattr(chances, "mark", lambda *_: 1 / 0)
        row = mark(code=1)["a.ipynb"]
    assert small.code_marks(row) == []
    assert row["code_total"] == ""
    assert row["notes"].startswith("Not marked yet")
    row = mark()["a.ipynb"]
    assert (row["code_total"], row["notes"]) == ("7", "")


def test_a_full_disk_under_the_marks_loses_nothing(mark, not_run, monkeypatch, capsys):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    small.hand_in({"a.ipynb": small.work("s1")})
    mark()
    small.type_in("a.ipynb", written_q1="2")
    small.hand_in({"b.ipynb": small.work("s2")})
    with monkeypatch.context() as broken:
        broken.setattr(os, "fsync", full)
        mark(code=2)
    assert "No space" in capsys.readouterr().err
    rows = mark()
    assert rows["a.ipynb"]["written_q1"] == "2"
    assert rows["b.ipynb"]["code_total"] == "7"


def test_a_full_disk_inside_an_answer_is_no_mark(mark):
    full = small.starting("raise OSError(28, 'No space left on device')")
    small.hand_in({"a.ipynb": small.work("s1", centre=full)})
    assert mark(code=1)["a.ipynb"]["code_total"] == ""


def test_a_process_that_the_system_ends_is_no_mark(runner, monkeypatch):
    runner.seconds = 60
    when_the_student_runs(monkeypatch, psutil.Process.kill)
    with pytest.raises(MachineFault, match="memory"):
        runner.run([Forget(), Execute("while True: pass")])


def test_marking_goes_on_after_the_system_ends_the_fork_server(runner, monkeypatch):
    runner.seconds = 60
    when_the_student_runs(monkeypatch, lambda process: process.parent().kill())
    with pytest.raises(MachineFault):
        runner.run([Forget(), Execute("while True: pass")])
    assert runner.run([Forget()]).replies == [{}]


def test_waiting_for_the_processor_does_not_count(runner, monkeypatch):
    """The process gets no turn at all, for longer than any limit on the student."""
    when_the_student_runs(monkeypatch, psutil.Process.suspend)
    monkeypatch.setattr(limits, "PATIENCE_SECONDS", 0.3)
    with pytest.raises(MachineFault, match="busy"):
        runner.run([Forget(), Execute("while True: pass")])


@pytest.mark.parametrize("code", ["while True: pass", "import time; time.sleep(500)"])
def test_a_loop_and_a_long_sleep_are_the_students(runner, code):
    assert isinstance(runner.run([Forget(), Execute(code)]).stop, OutOfTime)


def test_a_short_sleep_is_not_processor_time(runner):
    assert runner.run([Forget(), Execute("import time; time.sleep(0.3)")]).stop is None


def test_installing_a_library_marks_again(mark, monkeypatch, tmp_path_factory):
    libraries = tmp_path_factory.mktemp("libraries")
    monkeypatch.setattr(sys, "path", [*sys.path, str(libraries)])
    answer = "import rare\ndef centre(X):\n    return rare.centre(X)"
    small.hand_in({"a.ipynb": small.work("s1", centre=answer, spread=[])})
    row = mark()["a.ipynb"]
    assert row["q1"] == "0"
    assert "No module named 'rare'" in row["notes"]
    (libraries / "rare.py").write_text(small.RIGHT["centre"])
    assert mark()["a.ipynb"]["q1"] == "2"


def test_a_change_in_the_marking_code_marks_again(mark, not_run, monkeypatch, tmp_path):
    assert {Path(chances.__file__).parent, scheme.PACKAGE} < set(scheme.MARKING_CODE)
    monkeypatch.setattr(scheme, "MARKING_CODE", [tmp_path / "code"])
    small.hand_in({"a.ipynb": small.work("s1")})
    for code in b"1", b"1", b"2":
        small.hand_in({"deep/rules.py": code}, "code")
        mark()
    assert not_run == ["s1", "s1"]


def test_a_longer_time_limit_marks_again_those_that_ran_out(mark, capsys):
    slow = small.starting(
        "import time\nend = time.process_time() + 0.6\nwhile time.process_time() < end: pass"
    )
    small.hand_in(
        {"a.ipynb": small.work("s1", centre=slow, spread=[]), "b.ipynb": small.work("s2")}
    )
    assert mark("--timeout", "0.4")["a.ipynb"]["q1"] == "0"
    assert mark("--timeout", "60")["a.ipynb"]["q1"] == "2"
    assert "Marked 1 submission, and kept the marks of 1." in capsys.readouterr().out


def test_an_interruption_keeps_what_is_done_and_leaves_nothing_running(mark):
    endless = small.work("s2", centre=small.starting("while True: pass"))
    small.hand_in({"a.ipynb": small.work("s1"), "b.ipynb": endless})
    command = [sys.executable, "-m", "eigenkit", "mark", "in", "out", "--homework", "mine.ipynb"]
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job would not
    environment = os.environ | {"PYTHONPATH": str(scheme.PACKAGE.parent)}
    with subprocess.Popen(
        [*command, "--timeout", "300"], preexec_fn=listen, env=environment
    ) as run:
        children = []
        while not (children and list(Path("out").glob("*/results/k*"))):
            assert run.poll() is None
            time.sleep(0.05)
            children = psutil.Process(run.pid).children(recursive=True)
        run.send_signal(signal.SIGINT)
    assert run.returncode == 130
    assert not any(child.is_running() for child in children)
    assert [row["code_total"] for row in small.rows().values()] == ["7", ""]
