"""Mark a made-up class of 120, and compare that with an earlier release and with nbgrader.

python -m benchmarks.marking [--released CHECKOUT] [--nbgrader PYTHON] [--size N] [--memory]

CHECKOUT is a checkout of the release to compare with. PYTHON is the Python of an environment that
has nbgrader and the kit. --memory also marks a class of 10 N, to compare time and memory.
"""

import argparse
import csv
import json
import os
import pickle
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from benchmarks.measuring import seconds
from eigenkit_tools.course.homework import Homework
from tests.marking.students import FULL, KINDS, SOUND, a_class
from tests.support import browsing

HOME = Path(__file__).resolve().parents[1]
THREADS = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")


class Cost(NamedTuple):
    clock: float
    processor: float

    def __str__(self) -> str:
        return f"{self.clock:.1f} s ({self.processor:.1f} s of processor time)"


class Run(NamedTuple):
    cost: Cost
    megabytes: float


class Stopwatch:
    def __init__(self) -> None:
        self._start = self._now()

    def cost(self) -> Cost:
        return Cost(*(now - start for now, start in zip(self._now(), self._start)))

    def _now(self) -> Cost:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return Cost(time.perf_counter(), usage.ru_utime + usage.ru_stime)


def eigenkit(checkout: Path, folder: Path, *words: str) -> Run:
    """Run a command. Only its own memory is counted, as each student's process has a limit."""
    environment = os.environ | {"PYTHONPATH": str(checkout)}
    command = [sys.executable, "-m", "eigenkit", *words]
    watch = Stopwatch()
    process = psutil.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    if process.returncode:
        raise SystemExit(f"eigenkit {' '.join(words)} failed.")
    return Run(watch.cost(), peak / 1e6)


def make_class(checkout: Path, folder: Path, size: int) -> dict[str, str]:
    folder.mkdir()
    eigenkit(checkout, folder, "handout", "handout", "--lessons", "homework")
    handout = (folder / "handout/classroom/homework.ipynb").read_bytes()
    return a_class(handout, size, folder / "class.zip")


def mark(title: str, checkout: Path, folder: Path, size: int) -> tuple[Cost, dict[str, str]]:
    kinds = make_class(checkout, folder, size)
    first = eigenkit(checkout, folder, "mark", "class.zip", "marked")
    second = eigenkit(checkout, folder, "mark", "class.zip", "marked")
    with (folder / "marked/marks.csv").open(encoding="utf-8-sig", newline="") as stream:
        rows = {row["file"]: row for row in csv.DictReader(stream)}
    right = 0
    for file, kind in kinds.items():
        if [float(rows[file][f"q{n}"]) for n in range(1, 6)] == KINDS[kind].marks:
            right += 1
    print(f"{title}: {right} of {size} marked rightly in {first.cost}.")
    print(f"  Peak memory: {first.megabytes:.0f} MB. A second run: {second.cost}.")
    review(checkout, folder)
    return first.cost, kinds


def review(checkout: Path, folder: Path) -> None:
    """Time the review page in Chromium: its opening, and from one mark to the next answer."""
    program = "env", f"PYTHONPATH={checkout}", sys.executable, "-m", "eigenkit"
    with browsing.browser_page() as page:
        start = time.perf_counter()
        with browsing.serving(folder, "review", "marked", program=program) as address:
            page.goto(address)
            page.wait_for_function("document.activeElement.id == 'mark'")
            opening = time.perf_counter() - start

            def give_a_mark() -> None:
                place = page.locator("#place").inner_text()
                page.keyboard.type("1\n")
                moved = "was => document.querySelector('#place').textContent != was"
                page.wait_for_function(moved, arg=place)

            (step,) = seconds(give_a_mark, repeats=9)
    print(f"  The review opens in {opening:.1f} s. From a mark to the next answer: {step:.2f} s.")


def graded_cell(source: str, name: str, points: int) -> dict[str, object]:
    about = {"grade_id": name, "grade": True, "locked": True, "solution": False}
    about |= {"schema_version": 3, "points": points}
    return code_cell(source) | {"metadata": {"nbgrader": about}}


def code_cell(source: str) -> dict[str, object]:
    empty = {"metadata": {}, "outputs": [], "execution_count": None}
    return {"cell_type": "code", "source": source} | empty


def write_notebook(path: Path, cells: list[dict[str, object]]) -> None:
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    path.parent.mkdir(parents=True, exist_ok=True)
    notebook = {"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(notebook))


def nbgrader_tests(course: Path) -> list[dict[str, object]]:
    """Make test cells that call each function on the same inputs as the kit does."""
    cells = []
    for (_, exercise), marks in zip(Homework.at(None).solve().questions, FULL):
        path = course / f"{exercise.name}.pickle"
        path.write_bytes(pickle.dumps([(case.given, case.right) for case in exercise.cases()]))
        test = f"""import pickle, numpy
for given, right in pickle.load(open({str(path)!r}, "rb")):
    got = {exercise.name}(*given)
    got = numpy.array(list(got) if numpy.ndim(right) else got)
    assert (got == right).all() or numpy.allclose(got, right, rtol=3e-4, atol=0)"""
        cells.append(graded_cell(test, f"test_{exercise.name}", marks))
    return cells


def with_nbgrader(python: Path, download: Path, course: Path, kinds: dict[str, str]) -> Cost:
    """Grade the same notebooks, without their report, with a process for each core.

    nbgrader gets only the students whose code raises or gives wrong values, or is right. The
    others crash it, loop, or are no notebooks. Leaving them out can only make it quicker.
    """
    workers = len(os.sched_getaffinity(0))
    course.mkdir()
    tests = nbgrader_tests(course)
    shares = [course / str(number) for number in range(workers)]  # each has its own database
    sound = [file for file, kind in kinds.items() if kind in SOUND]
    with zipfile.ZipFile(download) as archive:
        for number, file in enumerate(sound):
            cells = json.loads(archive.read(file))["cells"]
            own = [code_cell(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
            place = shares[number % workers] / f"submitted/s{number}/hw/hw.ipynb"
            write_notebook(place, own[:-1] + tests)

    def nbgrader(share: Path, *words: str) -> None:
        path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
        environment = os.environ | THREADS | {"PATH": path, "PYTHONPATH": str(HOME)}
        command = [str(python), "-m", "nbgrader", *words]
        subprocess.run(command, cwd=share, env=environment, check=True, capture_output=True)

    for share in shares:
        write_notebook(share / "source/hw/hw.ipynb", tests)
        nbgrader(share, "generate_assignment", "hw")
    watch = Stopwatch()
    with ThreadPoolExecutor(workers) as pool:
        list(pool.map(lambda share: nbgrader(share, "autograde", "hw"), shares))
    cost = watch.cost()

    scores = {}
    for share in shares:
        nbgrader(share, "export")
        with (share / "grades.csv").open() as stream:
            scores |= {row["student_id"]: float(row["score"]) for row in csv.DictReader(stream)}
    right = sum(scores[f"s{n}"] == sum(KINDS[kinds[file]].marks) for n, file in enumerate(sound))
    print(f"nbgrader: {right} of {len(sound)} marked rightly in {cost}")
    return cost


def main(folder: Path, args: argparse.Namespace) -> None:
    ours, kinds = mark("eigenkit", HOME, folder / "ours", args.size)
    peers = {}
    if args.released:
        peers["the release"], _ = mark(
            "The release", args.released.resolve(), folder / "old", args.size
        )
    if args.nbgrader:
        download = folder / "ours/class.zip"
        peers["nbgrader"] = with_nbgrader(
            args.nbgrader.absolute(), download, folder / "nbgrader", kinds
        )
    for peer, cost in peers.items():
        print(
            f"eigenkit is {cost.clock / ours.clock:.1f} times as fast as {peer} on the clock, "
            f"and {cost.processor / ours.processor:.1f} times in processor time."
        )
    if args.memory:
        mark("eigenkit", HOME, folder / "large", 10 * args.size)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--released", type=Path)
    parser.add_argument("--nbgrader", type=Path)
    parser.add_argument("--size", type=int, default=120)
    parser.add_argument("--memory", action="store_true")
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), parser.parse_args())
