"""Everyone who handed something in gets exactly one row."""

import json
import sys
from pathlib import Path

import pytest

from tests.marking import small
from tests.marking.small import STUBS, cell, hand_in, work, zipped

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("not_run")]

PDF = b"%PDF"
A, B, C = (work(student_id) for student_id in ["s1", "s2", "s3"])
EARLY = work("s1", top=STUBS["top"])
BLANK = work("your ID here", essay="", **STUBS)
NO_ID = work("your ID here")
ATTEMPT = "Week_7_{}_attempt_2026-10-0{}-09-15-00{}"

# Each download's files. Those that should get a row have its name and code total.
DOWNLOADS = {
    "moodle": {
        "wk 7/Zoë O'Neil_101_assignsubmission_file_/classroom/Hw (1).ipynb": (A, "Zoë O'Neil", "7"),
        "wk 7/Zoë O'Neil_101_assignsubmission_file_/.ipynb_checkpoints/Hw.ipynb": EARLY,
        "wk 7/Zoë O'Neil_101_assignsubmission_onlinetext/onlinetext.html": b"<p>",
        "wk 7/Li Wei_102_assignsubmission_file_hw.ipynb.txt": (B, "Li Wei", "7"),
        "wk 7/Li Wei_103_assignsubmission_file/a_12_345_hw.pdf": (PDF, "Li Wei", "0"),
        "wk 7/. Student_104_assignsubmission_file/hw.ipynb": (C, ". Student", "7"),
        "wk 7/Al_105_assignsubmission_onlinetext/onlinetext.html": (b"<p>", "Al", "0"),
        "wk 7/Bo_106_assignsubmission_file/.hw.ipynb": (C, "Bo", "0"),
        "__MACOSX/wk 7/Al_109_assignsubmission_file/._hw.ipynb": b"\0\5",
        "wk 7/index.html": b"<p>",
    },
    "moodle, groups": {
        "Red_31_assignsubmission_file/hw.ipynb": (A, "Red", "7"),
        "Default group_assignsubmission_file/hw.ipynb": (B, "Default group", "7"),
    },
    "moodle, blind": {
        "Participant_7_assignsubmission_file/hw.ipynb": (A, "Participant", "7"),
        "Participant_8_assignsubmission_file/hw.ipynb": (B, "Participant", "7"),
    },
    "canvas": {
        "smithjo_55_9001_hw_2027_01_x.ipynb": EARLY,
        "smithjo_LATE_55_9057_hw-1.ipynb": (b"\xef\xbb\xbf" + A, "smithjo", "7"),
        "smithjo_LATE_55_9058_notes.pdf": PDF,
        "smithjo_58_9004_hw.ipynb": (B, "smithjo", "7"),
        "de-la-cruzana_56_9002_homework.ipynb": (b"", "de-la-cruzana", "0"),
        "group2_59_text.html": (b"<p>", "group2", "0"),
    },
    "canvas, anonymous": {
        "anon_a1B2c_901_hw.ipynb": EARLY,
        "LATE_anon_a1B2c_950_hw.ipynb": (A, "anon", "7"),
        "anon_12345_902_hw.ipynb": (B, "anon", "7"),
    },
    "blackboard": {
        ATTEMPT.format("aa01", 1, "_hw.ipynb"): EARLY,
        ATTEMPT.format("aa01", 1, ".txt"): b"Name: A",
        ATTEMPT.format("aa01", 2, "_a.ipynb"): (A, "aa01", "7"),
        ATTEMPT.format("b_b02", 1, "_hw_12_345_x.ipynb"): (B, "b_b02", "7"),
        ATTEMPT.format("cc03", 1, "_hw.pdf"): (PDF, "cc03", "0"),
        ATTEMPT.format("cc03", 1, ".txt"): b"Name: C",
    },
    "brightspace": {
        "12-456 - Al A - Oct 9, 2025 922 PM/hw.ipynb": EARLY,
        "12-456 - Al A - Oct 10, 2025 1022 AM/hw.ipynb": (A, "Al A", "7"),
        "13-456 - Bo B-C - Oct 10, 2025 1022 AM - hw.ipynb": (B, "Bo B-C", "7"),
        "index.html": b"<p>",
    },
    "folders": {
        "all/amy/x/hw.ipynb": (A, "", "7"),
        "all/amy/hw.ipynb": BLANK,
        "all/amy/plot.png": b"",
        "all/bo/hw.docx": (b"PK", "", "0"),
        "all/cy.ipynb": (C, "", "7"),
        "all/list.csv": b"",
    },
    "gradescope": {
        "assignment_1_export/submission_2/hw.ipynb": (A, "", "7"),
        "assignment_1_export/submission_3/hw.pdf": (PDF, "", "0"),
        "assignment_1_export/submission_metadata.yml": b"",
    },
    "github classroom": {
        "pca-submissions/pca-amy/classroom/hw.ipynb": (A, "", "7"),
        "pca-submissions/pca-amy/.git/HEAD": b"",
        "pca-submissions/pca-amy/README.md": b"",
        "pca-submissions/pca-bo/classroom/hw.ipynb": (BLANK, "", "0"),
        "pca-submissions/pca-bo/README.md": b"",
    },
    "folders of groups": {
        "monday/amy/hw.ipynb": (A, "", "7"),
        "monday/bo/hw.ipynb": (B, "", "7"),
        "friday/cy/hw.ipynb": (C, "", "7"),
    },
    "folders that look like canvas": {
        "a/homework_17_2026_final.ipynb": (A, "", "7"),
        "b/homework_17_2026_final.pdf": (PDF, "", "0"),
    },
    "files that look like canvas": {
        "homework_17_2026_amy.ipynb": (NO_ID, "", "7"),
        "homework_17_2026_bo.ipynb": (NO_ID, "", "7"),
    },
    "files": {
        "all/amy.ipynb": (A, "", "7"),
        "all/amy.pdf": PDF,
        "all/bo.pdf": (PDF, "", "0"),
        "all/cy.ipynb": (C, "", "7"),
    },
}


@pytest.mark.parametrize("as_zip", [pytest.param(False, marks=pytest.mark.slow), True])
@pytest.mark.parametrize("download", DOWNLOADS)
def test_one_row_for_everyone(mark, download, as_zip):
    entries = DOWNLOADS[download]
    expected = {name: entry[1:] for name, entry in entries.items() if isinstance(entry, tuple)}
    files = {name: entry[0] if name in expected else entry for name, entry in entries.items()}
    hand_in({"all.zip": zipped(files)} if as_zip else files)
    rows = mark(source="in/all.zip" if as_zip else "in")
    found = {file.lstrip("'"): (row["name"], row["code_total"]) for file, row in rows.items()}
    assert found == expected
    assert all(row["notes"] for row in rows.values() if row["code_total"] == "0")
    assert len(list(Path("out/feedback").iterdir())) == len(rows)


def test_a_resubmission_in_one_download_has_a_note(mark):
    hand_in({"al_41_901_hw.ipynb": EARLY, "al_41_957_hw-1.ipynb": A})
    assert "al_41_901_hw.ipynb" in mark()["al_41_957_hw-1.ipynb"]["notes"]


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("ed.ipynb", "ed.ipynb"),
        ("ed/hw.ipynb", "ed/final.ipynb"),
        ("ed_41_901_hw.ipynb", "ed_LATE_41_957_hw-1.ipynb"),
        ("Participant_4_assignsubmission_file/a.ipynb", "Ed_4_assignsubmission_file/b.ipynb"),
    ],
)
def test_late_work_replaces_a_row_and_the_first_download_does_not_undo_it(mark, first, second):
    hand_in({first: EARLY})
    hand_in({second: A}, "late")
    for source, total in [("in", "6"), ("late", "7"), ("in", "7")]:
        (row,) = mark(source=source).values()
        assert row["code_total"] == total
    assert row["file"] == second
    assert "earlier version" in row["notes"]


def test_a_later_pdf_does_not_replace_a_notebook(mark):
    hand_in({"ed_41_901_hw.ipynb": A})
    hand_in({"ed_41_957_hw.pdf": PDF}, "late")
    mark()
    (row,) = mark(source="late").values()
    assert row["code_total"] == "7"
    assert "hw.pdf" in row["notes"]


def test_two_students_files_of_one_name_get_a_row_each(mark):
    hand_in({"hw.ipynb": A})
    hand_in({"hw.ipynb": B}, "late")
    *_, rows = (mark(source=source) for source in ["in", "late", "in", "late"])
    ids = {file: row["id"] for file, row in rows.items()}
    assert ids == {"hw.ipynb": "s1", "late/hw.ipynb": "s2"}


def test_own_zips_and_conflict_marks(mark):
    text = json.dumps(json.loads(C), indent=1)
    conflict = text.replace(' "cells": [', '<<<<<<< HEAD\n "cells": [\n=======\n "x": [\n>>>>>>> b')
    own = zipped({"a/hw.ipynb": A, "a/notes.txt": "x"})
    hand_in({"a.zip": own, "b.zip": b"PK", "c.ipynb": conflict.encode()})
    totals = {file: row["code_total"] for file, row in mark().items()}
    assert totals == {"a.zip/a/hw.ipynb": "7", "b.zip": "0", "c.ipynb": "7"}


@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator can make a link there")
def test_a_link_to_a_classmates_work_earns_nothing(mark):
    hand_in({"c.ipynb": C})
    Path("in/d.ipynb").symlink_to("c.ipynb")
    totals = {file: row["code_total"] for file, row in mark().items()}
    assert totals == {"c.ipynb": "7", "d.ipynb": "0"}


def test_out_and_the_homework_may_lie_among_the_submissions(mark):
    hand_in({"a.ipynb": A, "b.ipynb": B}, ".")
    for _ in range(2):
        assert list(mark(source=".")) == ["a.ipynb", "b.ipynb"]


def test_ids_are_noted_and_not_guessed(mark):
    twice = small.saved([*small.cells_of("s5"), cell("STUDENT_ID = 's6'")])
    files = {"a": work(" S1"), "b": A, "s777": NO_ID, "d": work(""), "e": twice}
    hand_in({f"{name}.ipynb": content for name, content in files.items()})
    rows = mark()
    assert [row["id"] for row in rows.values()] == ["S1", "s1", "", "", ""]
    causes = "b.ipynb", "a.ipynb", "missing", "s5, s6", "unchanged"
    for row, cause in zip(rows.values(), causes):
        assert cause in row["notes"]
    assert "b.ipynb" not in small.feedback("a")


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("nowhere", [], "nowhere does not exist"),
        ("out", [], "holds the submissions"),
        ("empty", [], "empty holds no notebook"),
        ("empty/a/b", [], "readable zip"),
        ("in", ["--timeout", "0"], "above 0"),
    ],
)
def test_refusals(mark, capsys, source, options, cause):
    hand_in({"in/a.ipynb": A, "empty/a/b": b""}, ".")
    mark(*options, source=source, code=2)
    assert cause in capsys.readouterr().err
