"""Marking folders that earlier releases wrote open with every mark.

tests/stored/marking-1.zip is from 0.2.0, and marking-2.zip from 0.3.0. Each has the teacher's
homework, the submissions, and a sheet that was edited both before and after the last run.
"""

import json
import zipfile
from pathlib import Path

import pytest

from eigenkit_tools.commands import main
from eigenkit_tools.marking.folder import Folder
from eigenkit_tools.marking.review.desk import Desk
from tests.marking import small, students

pytestmark = pytest.mark.slow

STORED = Path(__file__).parents[1] / "stored"
B = "Student B_102_assignsubmission_file/hw.ipynb"
C = "Student C_103_assignsubmission_file/hw.pdf"
D = "Student D_104_assignsubmission_file/hw2.ipynb"
LUKASZ = "Łukasz Nowak_101_assignsubmission_file/hw.ipynb"
TYPED = {
    B: {"id": "'00102", "written_q1": "8", "written_q5": "17.5", "bonus": "1", "code_total": "34"},
    C: {"q1": "6.5", "q3": "6", "written_q2": "4", "written_q4": "9", "code_total": "12.5"},
    D: {"code_total": "20", "written_q1": "5"},
    LUKASZ: {"code_total": "44", "notes": ""},
    "on paper": {"name": "Student E", "q1": "7", "written_q1": "3"},
}


@pytest.fixture
def released(mark):
    with zipfile.ZipFile(STORED / "marking-1.zip") as archive:
        archive.extractall()
    return mark


def assert_whole(rows):
    found = {file: {heading: row[heading] for heading in TYPED[file]} for file, row in rows.items()}
    assert found == TYPED
    assert rows[C]["notes"].endswith("Seen in office hours.")


def test_it_is_marked_again_with_every_typed_mark(released):
    old_sheet = Path("out/marks.csv").read_bytes()
    assert_whole(released())
    assert len(list(Path("out/feedback").iterdir())) == 5
    assert "17.5 of 20" in small.feedback("Student-B")
    Path("out/marks.csv").write_bytes(old_sheet)  # it was still open in a spreadsheet
    assert_whole(released())


@pytest.mark.parametrize(("damaged", "total"), [(None, "12.5"), ("sheet.json", "6")])
def test_it_opens_whole_with_only_late_work(released, not_run, damaged, total):
    """Without sheet.json, C's old total in the sheet cannot be told from one that was typed."""
    if damaged:
        Path("out/.marking", damaged).write_bytes(b"{")
    late = "Al_9_assignsubmission_file/hw.ipynb"
    small.hand_in({late: Path("handout.ipynb").read_bytes()}, "late")
    rows = released(source="late")
    del rows[late]
    if not damaged:
        assert_whole({**rows, LUKASZ: rows[LUKASZ] | {"notes": ""}})  # it asks to be given again
    assert {file: row["written_q1"] for file, row in rows.items()} == {
        file: cells.get("written_q1", "") for file, cells in TYPED.items()
    }
    assert [rows[file]["code_total"] for file in (B, C, D, LUKASZ)] == ["34", total, "20", "44"]
    assert "On 1, from 00102" in Path("out/class.html").read_text("utf-8")


def test_marks_follow_their_question_if_one_was_withdrawn_meanwhile(released, not_run):
    notebook = json.loads(Path("mine.ipynb").read_bytes())
    del notebook["cells"][12:18]  # question 2
    Path("mine.ipynb").write_text(json.dumps(notebook))
    rows = released()
    assert rows[B]["written_q4"] == "17.5"
    assert [rows[C][heading] for heading in ("q2", "written_q2", "written_q3")] == ["6", "", "9"]


def test_it_still_asks_for_the_teachers_homework(released, capsys):
    assert main(["mark", "in", "out"]) == 2
    assert "--homework" in capsys.readouterr().err


def test_the_released_handouts_are_marked_by_todays_homework(released):
    earliest = json.loads((STORED / "lessons-0.1.json").read_bytes())["classroom/homework.ipynb"]
    cells = [students.cell(old["source"]) for old in earliest]
    cells[-1]["metadata"] = {"tags": ["homework-report"]}
    handouts = {"a": small.saved(cells), "b": Path("handout.ipynb").read_bytes()}
    for number, (name, handout) in enumerate(handouts.items()):
        small.hand_in(
            {f"{name}.ipynb": small.saved(students.solved(handout, 1234 + number))}, "old"
        )
    assert main(["mark", "old", "new"]) == 0
    found = [(row["code_total"], row["id"], row["notes"]) for row in small.rows("new").values()]
    assert found == [("44", "1234", ""), ("44", "1235", "")]


@pytest.mark.parametrize("first", ["review", pytest.param("mark", marks=pytest.mark.slow)])
def test_format_2_opens_with_every_mark_and_comment(mark, first):
    with zipfile.ZipFile(STORED / "marking-2.zip") as archive:
        archive.extractall()
    desk = Desk(Folder(Path("out")))
    if first == "mark":
        mark()
    desk.open()

    rows = {row["name"]: row for row in small.rows().values()}
    headings = "id", "q3", "written_q1", "written_q4", "total", "bonus"
    assert {name: [row[heading] for heading in headings] for name, row in rows.items()} == {
        "Łukasz Nowak": ["'00101", "1", "2", "8.5", "17.5", "1"],
        "Student B": ["s102", "0.5", "3", "6", "15.5", ""],
        "Student C": ["s103", "1", "1", "4", "", ""],
        "Student D": ["", "", "", "", "11", ""],
    }
    assert rows["Student B"]["notes"].endswith("Seen in office hours.")
    assert "Say why 2*3*4 is 24." in small.feedback("Student-B")
    views = [desk.view("essay", row["key"].split("-")[0], "here") for row in rows.values()]
    assert [name for name, view in zip(rows, views) if view["changed"]] == ["Student C"]
