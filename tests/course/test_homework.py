import re
from pathlib import Path

import nbformat
import pytest

from eigenkit_tools.commands import main
from eigenkit_tools.course import copies
from eigenkit_tools.course.homework import Homework
from tests.support.running import code_cells, run_cells

# For the ID s123, as in release 0.1.0. numpy does not promise to keep its random numbers.
FIRST_PHOTOS = "s1/3.pgm s1/5.pgm s1/7.pgm s1/9.pgm s2/2.pgm s2/4.pgm s2/5.pgm s2/7.pgm"


def results(report):
    lines = report.splitlines()[1:]
    return [re.split(r"\s{2,}", line)[1].removesuffix(" of 240 right") for line in lines]


def students_report(*cells):
    handout = copies.for_students([copies.HOMEWORK], solutions=False)[copies.HOMEWORK]
    *sources, report = (cell.source for cell in code_cells(handout))
    return run_cells([*sources, *cells, report])[-1][0]


def test_homework_key():
    """These numbers were also reached by a solver that had only the handout."""
    assert results(Homework.at(None).report(" S123 ")) == [
        *("219", "212", "213", "mean 1.154, 239 up to 5", "25.97"),
        *("199", "115", "206", "218"),
    ]


def test_an_id_keeps_its_photos():
    def photos(student_id):
        return " ".join(Homework.at(None).solve(student_id).names["gallery"].names[:8])

    assert photos("s123") == FIRST_PHOTOS != photos("s124")


def test_an_error_costs_one_line_of_the_report():
    broken = "def by_centroid(W, labels, Q):\n    W *= 0\n    return W @ W\ndel rank_of_truth"
    found = results(students_report(broken, "by_whitened = lambda W, *_: 1 / W.any() * W.size"))
    assert [line[:9] for line in found[1:5]] == ["ValueErro", "TypeError", "NameError", "not start"]
    assert found[5] == "203"


def test_a_changed_id_gives_no_report_on_the_old_photos():
    report = students_report("STUDENT_ID = 's2'")
    assert "another ID" in report
    assert "right" not in report


@pytest.fixture
def mine(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert main(["homework", "mine.ipynb"]) == 0

    def change(old, new):
        notebook = copies.read_file(Path("mine.ipynb"))
        for cell in notebook.cells:
            cell.source = cell.source.replace(old, new)
        nbformat.write(notebook, "mine.ipynb")

    return change


def test_answers_follows_a_teachers_copy(mine, capsys):
    mine("per_person=4", "per_person=7")
    assert main(["answers", "CS/24/017", "--homework", "mine.ipynb"]) == 0
    assert "of 120 right" in capsys.readouterr().out
    assert main(["homework", "mine.ipynb"]) == 2
    assert "per_person=7" in Path("mine.ipynb").read_text("utf-8")


@pytest.mark.slow
def test_many_ids_get_the_same_reports_as_one_at_a_time(capsys):
    ids = [f"s{number}" for number in range(8)]
    assert main(["answers", *ids, "--homework", "homework-pca"]) == 0
    together = capsys.readouterr().out
    for student_id in ids:
        main(["answers", student_id, "--homework", "homework-pca"])
    assert together == capsys.readouterr().out


@pytest.mark.parametrize("word", ["mine.ipynb", "gone.ipynb", "class", "class/", "../x", " "])
def test_answers_takes_no_path_for_an_id(mine, word, capsys):
    Path("class").mkdir()
    assert main(["answers", "s1", word]) == 2
    assert "Report" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("marks=7", "marks=len()", "cell 10, stops with TypeError"),
        ("ek.question(", "(lambda *a, **k: 0)(", "never calls ek.question"),
        ("marks=7", "marks=(7", "cell 10, has a syntax error"),
        ("marks=7", "marks=0", "above 0"),
        ('question("repaired"', 'question("mended"', "no function"),
        ("summarised_by(np.sum)", "summarised_by(np.mean)", "same results as the solution"),
    ],
)
@pytest.mark.slow
def test_a_fault_in_a_teachers_copy_is_named(mine, old, new, message, capsys):
    mine(old, new)
    assert main(["mark", ".", "out", "--homework", "mine.ipynb"]) == 2
    assert message in (error := capsys.readouterr().err)
    assert "mine.ipynb" in error
    if "never calls" not in message:  # such a homework can still be marked by hand
        assert main(["handout", "week", "--homework", "mine.ipynb"]) == 2


def test_a_solved_stub_is_not_handed_out_though_it_has_no_tag(mine, capsys):
    notebook = copies.read_file(Path("mine.ipynb"))
    stub = next(cell for cell in notebook.cells if cell.source.startswith("def repaired("))
    stub.update(source=stub.source.replace("...", "return labels"), metadata={})
    nbformat.write(notebook, "mine.ipynb")
    assert main(["handout", "week", "--homework", "mine.ipynb"]) == 2
    assert "defines `repaired`" in capsys.readouterr().err


def test_the_students_copy_is_no_key(mine, capsys):
    main(["handout", "week", "--lessons", "homework"])
    assert main(["answers", "s1", "--homework", "week/classroom/homework.ipynb"]) == 2
    assert "has no solutions" in capsys.readouterr().err
