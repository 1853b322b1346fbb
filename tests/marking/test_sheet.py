"""The teacher's marks are never lost or moved."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from eigenkit_tools.commands import main
from eigenkit_tools.marking import sheet
from eigenkit_tools.marking.sheet import as_text
from eigenkit_tools.marking.standings import as_mark
from tests.marking import small
from tests.marking.small import STUBS, cell, hand_in, rows, save_sheet, type_in, work

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("not_run")]

SHEET = Path("out/marks.csv")


@pytest.fixture
def typed(mark):
    """A marked class of two, in which a's written answers have marks."""
    hand_in({"a.ipynb": work("s1"), "b.ipynb": work("s2", top=STUBS["top"])})
    mark()
    type_in("a.ipynb", written_q1="2", written_q4="8,5")
    return mark()


def cells(row, *headings):
    return [row[heading] for heading in headings]


def test_the_columns_and_totals(typed):
    assert list(typed["a.ipynb"]) == [
        *("file", "name", "id", "q1", "q2", "q3", "q4", "code_total"),
        *("written_q1", "written_q2", "written_q3", "written_q4", "written_total"),
        *("total", "notes", "key"),
    ]
    assert cells(typed["a.ipynb"], "code_total", "written_total", "total") == ["7", "10.5", "17.5"]
    assert typed["b.ipynb"]["total"] == ""
    assert "17.5 of 20" in small.feedback("a")


def test_marks_stay_with_their_question(typed, mark, capsys):
    small.set_homework(small.homework(["extra", "essay", "top"]))
    assert cells(mark()["a.ipynb"], "written_q1", "written_q2", "q3") == ["", "8.5", "1"]
    assert "centre" in capsys.readouterr().out
    small.set_homework()
    assert cells(mark()["a.ipynb"], "written_q1", "written_q4") == ["2", "8.5"]


def test_an_old_sheets_columns_keep_their_old_meaning(typed, mark):
    small.set_homework(small.homework(["extra", *small.USUAL]))
    mark()
    typed["b.ipynb"]["written_q1"] = "3"
    save_sheet(typed)
    assert cells(mark()["b.ipynb"], "written_q1", "written_q2") == ["", "3"]


def test_a_sheet_that_was_open_during_a_run(typed, mark):
    hand_in({"b.ipynb": work("s2")})
    hand_in({"c.ipynb": work("s3")}, "late")
    mark()
    mark(source="late")
    typed["b.ipynb"]["written_q4"] = "4"
    save_sheet(typed)
    now = mark()
    assert cells(now["b.ipynb"], "code_total", "written_q4") == ["7", "4"]
    assert now["c.ipynb"]["code_total"] == "7"


def test_saving_an_old_sheet_again_does_not_undo_a_later_mark(typed, mark):
    typed["b.ipynb"]["written_q4"] = "4"
    save_sheet(typed)
    mark()
    type_in("b.ipynb", written_q4="6")
    mark()
    save_sheet(typed)
    assert mark()["b.ipynb"]["written_q4"] == "6"


@pytest.mark.parametrize(
    ("column", "other"),
    [("written_q4", "4"), ("written_q4", ""), ("written_q2", "0"), ("q2", "1"), ("total", "3")]
    + [("id", "s9"), ("name", "Al"), ("notes", "Ask her.")],
)
def test_a_cell_can_be_put_back_while_the_sheet_stays_open(typed, mark, column, other):
    save_sheet(typed | {"a.ipynb": typed["a.ipynb"] | {column: other}})
    assert mark()["a.ipynb"][column] == other
    save_sheet(typed)
    assert mark()["a.ipynb"] | {"key": ""} == typed["a.ipynb"] | {"key": ""}


def test_it_is_said_when_a_mark_is_put_back_since_that_may_be_an_older_copy(typed, mark, capsys):
    type_in("a.ipynb", written_q4="4")
    mark()
    assert "replaces" not in capsys.readouterr().out
    save_sheet(typed)
    mark()
    assert "row 2, column written_q4, your 8.5 replaces your earlier 4" in capsys.readouterr().out


def test_a_cell_can_be_put_back_after_a_run_that_did_not_write_the_sheet(typed, mark, monkeypatch):
    as_written = SHEET.read_bytes()
    type_in("a.ipynb", written_q4="4")
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(sheet, "save_with_record", lambda *_: 1 / 0)
        mark()
    SHEET.write_bytes(as_written)
    assert mark()["a.ipynb"]["written_q4"] == "8.5"


@pytest.mark.parametrize("keeps_key", [True, False])
@pytest.mark.parametrize("saved_as", [("cp1252", ";"), ("ascii", ","), ("utf-16", "\t")])
def test_a_spreadsheet_may_spoil_names(mark, saved_as, keeps_key):
    file = "Łukasz Zoë_1_assignsubmission_file/hw.ipynb"
    hand_in({file: work("00123"), "Al_2_assignsubmission_file/hw.ipynb": work("00123")})
    edited = mark()
    edited[file]["written_q1"] = "1,5"
    for row in edited.values() if not keeps_key else []:
        del row["key"]
    save_sheet(edited, *saved_as)
    now = mark()
    assert list(now) == list(edited)
    assert cells(now[file], "name", "id", "written_q1") == ["Łukasz Zoë", "'00123", "1.5"]
    assert [row["notes"] for row in now.values()] == [row["notes"] for row in edited.values()]


def test_own_rows_columns_notes_and_order_are_kept(typed, mark):
    edited = {file: {"bonus": ""} | row for file, row in reversed(typed.items())}
    edited["a.ipynb"] |= {"bonus": "1", "q2": "3", "notes": "Saw her.", "id": "s9"}
    edited["on paper"] = {"file": "on paper", "name": "Cy", "q1": "2"}
    save_sheet(edited)
    mark()
    now = mark()
    assert list(now) == ["b.ipynb", "a.ipynb", "on paper"]
    assert list(now["a.ipynb"])[0] == "bonus"
    assert cells(now["a.ipynb"], "bonus", "q2", "code_total", "id") == ["1", "3", "6", "s9"]
    assert cells(now["on paper"], "name", "q1") == ["Cy", "2"]
    type_in("a.ipynb", q2="")
    assert cells(mark()["a.ipynb"], "q2", "notes") == ["4", "Saw her."]


def test_a_title_is_kept_and_so_is_each_earlier_sheet(typed, mark):
    titled = SHEET.read_bytes().replace(b"file,name", b"Week 7\r\nFile,Name")
    SHEET.write_bytes(titled)
    assert main(["mark", "in", "out", "--homework", "mine.ipynb"]) == 0
    assert SHEET.read_text("utf-8-sig").startswith("Week 7\nfile,")
    assert titled in [path.read_bytes() for path in Path("out/.marking/sheets").iterdir()]


def test_a_total_can_be_overridden_but_a_repeated_sum_is_no_override(typed, mark):
    type_in("a.ipynb", total="15")
    type_in("b.ipynb", q3="1", code_total="7")
    assert mark()["a.ipynb"]["total"] == "15"
    type_in("b.ipynb", q3="0.5")
    assert mark()["b.ipynb"]["code_total"] == "6.5"


@pytest.mark.parametrize("text", ["２．５", "2.5E+00", " 2,50 "])
def test_other_ways_to_write_a_mark(text):
    assert as_mark(text) == 2.5


def test_the_page_agrees_with_an_override(typed, mark):
    type_in("a.ipynb", q2="0")
    mark()
    second = small.feedback("a").split("<article")[2]
    assert "0 of 4" in second
    assert "Right" not in second


def test_a_mark_for_an_answer_that_has_changed_needs_another_look(typed, mark):
    hand_in({"a.ipynb": work("s1", essay="It is not robust.")})
    row = mark()["a.ipynb"]
    assert cells(row, "written_q1", "written_q4", "total") == ["2", "8.5", ""]
    assert re.findall(r"written_q\d", row["notes"]) == ["written_q4"]


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf\r\n", b"file,name\r\n", None])
def test_an_emptied_sheet_loses_nothing(typed, mark, capsys, content):
    SHEET.unlink()
    if content is not None:
        SHEET.write_bytes(content)
    capsys.readouterr()
    assert mark() == typed
    assert "missing or empty" in capsys.readouterr().out


@pytest.mark.parametrize("damage", [b"", b"{}", "one digit"])
def test_any_damaged_file_loses_nothing(typed, mark, capsys, damage):
    """The later runs do not get a's submission again."""
    hand_in({"b.ipynb": Path("in/b.ipynb").read_bytes()}, "late")
    key = typed["a.ipynb"]["key"].split("-")[0]
    for name in "record.json", f"results/{key}.json", f"answers/{key}.json":
        path = Path("out/.marking", name)
        path.write_bytes(
            path.read_bytes().replace(b"e", b"7", 30) if damage == "one digit" else damage
        )
        capsys.readouterr()
        assert mark(source="late") == typed
        assert str(Path(name)) in capsys.readouterr().out
        assert Path("out/class.html").read_text("utf-8").count("It is linear.") == 2


def test_without_both_records_it_stops_and_then_recovers_from_the_sheet(typed, mark, capsys):
    for path in Path("out/.marking").glob("record*.json"):
        path.write_bytes(b"[")
    before = SHEET.read_bytes()
    mark(code=2)
    assert "record.json" in capsys.readouterr().err
    assert SHEET.read_bytes() == before
    shutil.rmtree("out/.marking")
    assert cells(mark()["a.ipynb"], "total", "notes") == ["17.5", ""]


@pytest.mark.parametrize(
    ("column", "text"),
    [("written_q4", "55"), ("written_q4", "05-Jul"), ("q1", "-1"), ("q4", "3"), ("total", "nan")],
)
def test_a_wrong_mark_is_refused_by_row_and_column(typed, mark, capsys, column, text):
    type_in("b.ipynb", **{column: text})
    before = SHEET.read_bytes(), small.feedback("b")
    mark(code=2)
    assert f"row 3, column {column}, {text!r}" in capsys.readouterr().err
    assert (SHEET.read_bytes(), small.feedback("b")) == before


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("written_q4", "Essay", "written_q4 is missing, and column 12"),
        ("written_q4", "written_q1", "written_q1 twice"),
        ("file,", "path,", "`file`"),
        (",key", ",Code", "`key`"),
        ("8.5", "8,5", "row 2"),
        ("a.ipynb", "b.ipynb", "row 2"),
    ],
)
def test_a_disturbed_sheet_is_refused(typed, mark, capsys, old, new, cause):
    SHEET.write_bytes(SHEET.read_bytes().replace(old.encode(), new.encode()))
    mark(code=2)
    assert cause in capsys.readouterr().err


def test_a_deleted_row_goes_only_if_nothing_is_lost(typed, mark):
    hand_in({"c.ipynb": work("s3")}, "late")
    save_sheet({"c.ipynb": mark(source="late")["c.ipynb"]})
    assert list(mark(source="late")) == ["c.ipynb", "a.ipynb"]
    assert "b.ipynb" in mark()


def test_another_homework_is_refused(typed, mark, capsys):
    assert main(["mark", "in", "out"]) == 2
    assert "mine.ipynb" in capsys.readouterr().err
    small.set_homework(small.homework(["extra"]))
    mark(code=2)
    assert "another homework" in capsys.readouterr().err


def test_somebody_elses_sheet_is_left_alone(mark):
    hand_in({"in/a.ipynb": work("s1"), "out/marks.csv": b"a,b\n1,2"}, ".")
    mark(code=2)
    assert list(Path("out").iterdir()) == [SHEET]


@pytest.mark.skipif(not shutil.which("git"), reason="it needs git")
def test_git_sees_no_marks_though_the_folder_has_a_gitignore(mark):
    hand_in({"in/a.ipynb": work("s1"), "out/.gitignore": b"*.pyc"}, ".")
    mark()
    subprocess.run(["git", "init", "-q", "out"], check=True)
    assert subprocess.check_output(["git", "-C", "out", "status", "--porcelain"]) == b""


def test_writing_is_shown_wherever_it_is_typed(mark):
    picture = "![sketch](data:image/png;base64," + "A" * 200_000 + ")"
    commented = small.RIGHT["centre"] + "\n# In a comment."
    student = small.cells_of("s1", essay=f"{picture}\n\nAfter $x^2$.", centre=commented)
    student.append(cell("A new cell.", "markdown"))
    student.append(student.pop(4))  # the first question's place to write
    hand_in({"a.ipynb": small.saved(student)})
    mark()
    _, first, *_, last = Path("out/class.html").read_text("utf-8").split('<h2 id="q')
    assert ">In a comment.<" in first
    assert "On centre." in first
    for shown in "After", "<msup>", "A new cell.", "<img", "can earn 10":
        assert shown in last


def written_answers():
    return Path("out/class.html").read_text("utf-8").split('<h2 id="q')[1:]


@pytest.mark.parametrize(
    "heading", ["Question 1", "Question 1: my claim (2 marks)", "about centre"]
)
@pytest.mark.parametrize("place", ["a new cell", "the prompt's cell", "above question 1's answer"])
def test_a_students_own_heading_moves_nothing(mark, heading, place):
    student = small.cells_of("s1")
    text = f"### {heading}\nMine."
    if place == "a new cell":
        student.append(cell(text, "markdown"))
    elif place == "the prompt's cell":
        student[-1]["source"] = text
    else:
        text = text.replace("1", "4").replace("centre", "essay")
        student.insert(4, cell(text, "markdown"))
    hand_in({"a.ipynb": small.saved(student)})
    mark()
    first, *_, last = written_answers()
    assert (text in first, text in last) == ("above" in place, "above" not in place)


def test_own_headings_count_in_a_notebook_that_lacks_the_handouts(mark):
    texts = "# Question 1\nOne.", "# Question 4\nFour.", "## Question 1\nA part of four."
    student = [cell(text, "markdown") for text in texts]
    hand_in({"a.ipynb": small.saved([cell(small.RIGHT["centre"]), *student])})
    mark()
    first, *_, last = written_answers()
    assert [word in first for word in ("One.", "Four.", "A part")] == [True, False, False]
    assert [word in last for word in ("One.", "Four.", "A part")] == [False, True, True]


def test_a_link_to_a_picture_that_was_not_handed_in_is_shown(mark):
    hand_in({"a.ipynb": work("s1", essay="![my sketch](sketch.png)")})
    mark()
    assert "![my sketch](sketch.png)" in written_answers()[-1]


def test_maths_is_drawn_though_the_handout_has_the_same_dollar_lines(mark):
    teachers = small.homework()
    teachers[3]["source"] += "\n$$\ny\n$$"
    small.set_homework(teachers)
    hand_in({"a.ipynb": work("s1", essay="So\n\n$$\nx^2\n$$\n\nand \\(z^2\\)")})
    mark()
    assert Path("out/class.html").read_text("utf-8").count("<msup>") == 2


@pytest.mark.parametrize(
    "text",
    ["=1+1", "+1", "-1", "@SUM(A1)", " =A1", "00123", "1234567890123456", "12e3", "1/2", "mar1"],
)
def test_text_that_excel_would_run_or_change(text):
    assert as_text(text) == "'" + text.strip()


@pytest.mark.parametrize("text", ["s123", "1234567", "Zoë, Jr", "CS/24/017", ""])
def test_other_text_is_left_alone(text):
    assert as_text(text) == text


def test_students_text_stays_text(mark):
    markup = (
        '<script>alert(1)</script><img src="x"> [a](javascript:x) ![b](http://x/y) \ud800 '
        r"$\text{<script>}$ $\href{javascript:x}{y}$ $\frac{$ $\style{color:red}{z}$"
    )
    student = small.cells_of("=cmd|'<b>'!A1", essay=markup)
    student[-1]["attachments"] = {"a": {"image/png": '"><script>'}}
    hand_in({"@x&amp;_1_assignsubmission_file_/a.ipynb": small.saved(student)})
    mark()
    ((file, row),) = rows().items()
    assert [file[:2], row["name"], row["id"][:5]] == ["'@", "'@x&amp;", "'=cmd"]
    pages = "".join(page.read_text("utf-8") for page in Path("out").rglob("*.html"))
    assert "&lt;script&gt;alert" in pages
    assert not re.search('<script|<b>|<img |="javascript|style="color', pages)


@pytest.mark.slow
def test_the_name_of_the_kits_homework_is_given_as_it_must_be_typed(mark, capsys):
    hand_in({"a.ipynb": work("s1")})
    assert main(["mark", "in", "out", "--homework", "homework-pca"]) == 1  # another homework
    assert main(["mark", "in", "out"]) == 2
    assert "marked with homework-pca. " in capsys.readouterr().err
