"""Marks and feedback go back in the forms that Moodle and Canvas import."""

import zipfile
from pathlib import Path

import nbformat
import pytest

from tests.marking import small
from tests.marking.small import hand_in, type_in, work

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("not_run")]

MOODLE = (
    '\ufeffIdentifier,"Full name","ID number",Status,Grade,"Maximum grade",'
    '"Grade can be changed","Last modified (grade)","Feedback comments"\n'
    '"Participant 11","Łukasz O\'Neil",s1,"In, late",{},20.00,Yes,-,"Line one\nline ""two"""\n'
    "{}"
    '"Participant 13","Cy C",007,"No submission",3.00,20.00,Yes,-,\n'
)
UNFINISHED = '"Participant 12","Bo B",s2,Submitted,,20.00,Yes,-,\n'
CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Homework (8),Final Score\r\n"
    ",,,,,Manual Posting,Manual Posting,\r\n"
    "    Points Possible,,,,,10.00,20.00,(read only)\r\n"
    '"A, Al",11,s1,al,One,4.00,{},40.00\r\n'
    "{}"
    '"C, Cy",13,007,cy,One,,EX,0\r\n'
)
UNFINISHED_ON_CANVAS = '"B, Bo",12,s2,bo,One,,,0\r\n'
ON_MOODLE = (
    "Łukasz O'Neil_11_assignsubmission_file/a.ipynb",
    "Bo B_12_assignsubmission_file/b.ipynb",
)


@pytest.fixture
def returned(mark):
    """Marks two students and finishes the first. Then returns the marks to a gradebook."""

    def run(files, book, *options, code=0, encoding="utf-8"):
        hand_in({files[0]: work("s1"), files[1]: work("s2")})
        mark()
        type_in(files[0], written_q1="2", written_q4="8.5")
        Path("book.csv").write_bytes(book.encode(encoding))
        mark("--gradebook", "book.csv", *options, code=code)
        assert Path("book.csv").read_bytes() == book.encode(encoding)
        return Path("out/upload/grades.csv").read_bytes().decode() if code == 0 else None

    return run


def feedback_zip():
    with zipfile.ZipFile("out/upload/feedback.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.mark.parametrize(
    "files",
    [
        ON_MOODLE,
        (
            "Participant_11_assignsubmission_file/a.ipynb",
            "Participant_12_assignsubmission_file/a.ipynb",
        ),
        ("a.ipynb", "b.ipynb"),
    ],
)
def test_moodle(returned, capsys, files):
    assert returned(files, MOODLE.format("", UNFINISHED)) == MOODLE.format("17.5", "")
    assert "written_q1, written_q4" in capsys.readouterr().out.split("Left out")[1]
    ((name, page),) = feedback_zip().items()
    assert name.split("_")[1:] == ["11", "assignsubmission", "file/feedback.html"]
    assert "17.5 of 20" in page


def test_moodle_in_another_language_needs_the_column(returned, capsys):
    book = (
        "ID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\n"
        "Teilnehmer/in11;Łukasz O'Neil;Abgegeben;{};20,00;-\n  \n"
    )
    returned(ON_MOODLE, book.format(""), code=2)
    assert "--column" in capsys.readouterr().err
    assert returned(ON_MOODLE, book.format(""), "--column", "Bewertung") == book.format("17.5")


def test_a_groups_mark_goes_to_its_members_and_not_to_whoever_has_its_number(returned):
    book = (
        "Identifier,Full name,Group,Grade\n"
        "Participant 5,Al A,Red,{0}\nParticipant 6,Bo B,Red,{0}\nParticipant 11,Cy C,Green,\n"
    )
    files = "Red_11_assignsubmission_file/a.ipynb", "Blue_12_assignsubmission_file/a.ipynb"
    assert returned(files, book.format("")) == book.format("17.5")
    assert len(feedback_zip()) == 2


def test_a_locked_grade_is_listed(returned, capsys):
    book = MOODLE.format("", "").replace("Yes", "No")
    assert "Participant 11" not in returned(ON_MOODLE, book)
    assert "locked" in capsys.readouterr().out


@pytest.mark.parametrize(
    "files",
    [
        ("aal_LATE_11_901_hw.ipynb", "bbo_12_902_hw.ipynb"),
        ("anon_aB3de_901_hw.ipynb", "anon_zZ9xy_902_hw.ipynb"),
    ],
)
def test_canvas(returned, files):
    book = CANVAS.format("", UNFINISHED_ON_CANVAS)
    assert returned(files, book, "--column", "homework").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Homework (8)",
        ",,,,,Manual Posting",
        "    Points Possible,,,,,20.00",
        '"A, Al",11,s1,al,One,17.5',
    ]
    notes = [row["notes"] for row in small.rows().values()]
    assert ["late" in note for note in notes] == ["LATE" in file for file in files]
    ((name, content),) = feedback_zip().items()
    assert name == files[0]
    notebook = nbformat.reads(content, 4)
    nbformat.validate(notebook)
    assert "17.5 of 20" in notebook.cells[0].outputs[0].data["text/html"]


def test_canvas_with_split_names_and_semicolons(returned):
    book = (
        "LastName;FirstName;ID;Section;Homework (8)\n    Points Possible;;;;20,00\nA;Al;11;One;{}\n"
    )
    files = "aal_11_901_hw.ipynb", "bbo_12_902_hw.ipynb"
    assert returned(files, book.format("")).splitlines() == book.format("17.5").splitlines()


def test_a_typed_id_cannot_take_a_classmates_row(mark, capsys):
    hand_in({"a.ipynb": work("s1"), "b.ipynb": work("s1"), "c.ipynb": work("007")})
    for file in mark():
        type_in(file, total="20")
    Path("book.csv").write_text(MOODLE.format("", ""), "utf-8")
    mark("--gradebook", "book.csv")
    assert Path("out/upload/grades.csv").read_text("utf-8").count(",20,") == 1
    assert capsys.readouterr().out.count("Left out") == 2


@pytest.mark.parametrize(
    ("book", "cause"),
    [
        (CANVAS.format("", ""), "Quiz (7), Homework (8)"),
        (MOODLE.format("", "").replace("20.00", "100.00"), "out of 100"),
        (MOODLE.format("", "").replace("Maximum grade", "Scale"), "on a scale"),
        ("Student,ID,SIS User ID,Section,A (8)\nPoints\xa0Possible,,,,30\nAl,1,s1,X,\n", "of 30"),
        (MOODLE.format("", "").replace("ant 1", "ant 9"), "No student"),
        (MOODLE.format("", UNFINISHED * 2), "lines 4 and 5"),
        (MOODLE.format("", "")[:-80], "book.csv, line 2"),
        ("name,mark\nAl,3\n", "neither"),
        ("", "book.csv"),
    ],
)
def test_a_gradebook_that_does_not_fit_is_refused(returned, capsys, book, cause):
    returned(ON_MOODLE, book, code=2)
    assert cause in capsys.readouterr().err
    assert not Path("out/upload").exists()
    assert small.rows()[ON_MOODLE[0]]["written_q4"] == "8.5"
