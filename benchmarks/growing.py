"""Time the newer features at their usual size, and at ten times that size.

python -m benchmarks.growing [--only PART ...]

Marking and the review are in benchmarks/marking.py.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd

import eigenkit as ek
from benchmarks.features import run_command, write_photos
from benchmarks.measuring import seconds
from eigenkit.notebook import progress_store
from eigenkit_tools.course import carrying, copies
from tests.support import browsing

Jobs = dict[str, Callable[[], object]]


def tables(folder: Path, scale: int) -> Jobs:
    """A table as a lab keeps it: names, groups, decimal commas, gaps and a row of totals."""
    random = np.random.default_rng(scale)
    count = 2000 * scale
    table = pd.DataFrame(random.gamma(4, 9, (count, 12)).round(2)).add_prefix("größe ")
    table = table.mask(random.random(table.shape) < 0.002)
    table.insert(0, "sample", [f"Probe {number}" for number in range(count)])
    table.insert(1, "site", random.choice(["Köln", "Wien", "Zürich"], count))
    table.loc[count] = ["Summe", "", *table.iloc[:, 2:].sum().round(2)]
    table.to_csv(folder / "lab.csv", sep=";", decimal=",", index=False, encoding="cp1252")
    table.to_excel(folder / "lab.xlsx", index=False)

    def read(name: str) -> None:
        ek.tables.read(folder / name).complete()

    return {f"{name}, {count:,} rows": partial(read, name) for name in ("lab.csv", "lab.xlsx")}


def own_photos(folder: Path, scale: int) -> Jobs:
    count = 400 * scale
    write_photos(folder / "photos", count)
    names = [path.relative_to(folder / "photos") for path in folder.glob("photos/*/*")]
    rows = [f"{name.as_posix()} {name.parent}\n" for name in names]
    (folder / "labels.txt").write_text("".join(rows))
    cells = [cell for cell in copies.read(copies.ONE_HOUR).cells if cell.cell_type == "code"]
    program = [sys.executable, "-c", cells[-1].source.replace("split(folder)", "split('photos')")]
    return {
        f"the hour's program, {count:,} photos": partial(
            subprocess.run, program, cwd=folder, check=True, capture_output=True
        ),
        f"load_faces with a table of labels, {count:,} photos": partial(
            ek.load_faces, folder / "photos", labels=folder / "labels.txt"
        ),
    }


def updates(folder: Path, scale: int) -> Jobs:
    """Every lesson is out of date, and holds cells of the learner's, each with a large picture."""
    course = folder / "course"
    copies.working_copy(course)
    picture = nbformat.v4.new_output("display_data", {"image/png": "A" * 100_000})
    for path in course.glob("*.ipynb"):
        notebook = nbformat.read(path, 4)
        notebook.cells[0].source += " An earlier wording."
        notebook.metadata.eigenkit.cells = carrying.record_of(notebook)
        for number in range(5 * scale):
            notebook.cells.append(nbformat.v4.new_code_cell(f"{number}", outputs=[picture]))
        nbformat.write(notebook, path)

    def start_lab(must_say: str) -> None:
        with browsing.serving(folder, "lab", "course"):
            if must_say not in (folder / "server.log").read_text("utf-8"):
                raise SystemExit(f"eigenkit lab did not say {must_say!r}.")

    added = f"{5 * scale} added cells in each lesson"
    return {
        f"eigenkit lab, with an update and {added}": partial(start_lab, "Updated"),
        f"eigenkit lab again, with {added}": partial(start_lab, "Your copy"),
    }


def progress(folder: Path, scale: int) -> Jobs:
    count = 1000 * scale
    os.environ[progress_store.SETTING] = str(folder)
    event = {"format": progress_store.FORMAT, "event": "right", "name": "gram_by_hand"}
    (folder / progress_store.FILE_NAME).write_text(f"\n{json.dumps(event)}" * count)

    def position(row: int, column: int, width: int) -> int:
        return row * width + column

    return {f"ek.check, after {count:,} answers": partial(ek.check, "position", position)}


def commands(folder: Path, scale: int) -> Jobs:
    students = " ".join(f"s{number}" for number in range(20 * scale))
    lines = {
        f"{2 * scale} printed exams": f"quiz NEW.html --variants {2 * scale}",
        f"a Moodle bank, {3 * scale} variants": f"quiz NEW.xml --variants {3 * scale}",
        f"a Canvas bank, {3 * scale} variants": f"quiz NEW.zip --variants {3 * scale}",
        f"answers for {20 * scale} students": f"answers {students}",
        f"a Colab handout, {2 * scale} lessons": (
            f"handout NEW --lessons 00-{2 * scale - 1:02} --colab https://github.com/OWNER/NAME"
        ),
    }
    return {title: partial(run_command, folder, line) for title, line in lines.items()}


PARTS = {part.__name__: part for part in (tables, own_photos, updates, progress, commands)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    for part in parser.parse_args().only:
        for scale in 1, 10:
            with tempfile.TemporaryDirectory() as folder:
                for title, job in PARTS[part](Path(folder), scale).items():
                    (taken,) = seconds(job, repeats=1)
                    print(f"{title}: {taken:.2f} s", flush=True)


if __name__ == "__main__":
    main()
