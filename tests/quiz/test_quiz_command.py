"""The command, as a teacher uses it."""

import re
import shlex
import zipfile
from pathlib import Path

import pytest

from tests.site.inspecting import soup

GUIDE = (Path(__file__).parents[2] / "docs/quizzes.md").read_text("utf-8")
MINE = re.search(r"```python\n(.*?)```", GUIDE, re.DOTALL)[1]
ONLY_MINE = "--lessons", "none", "--questions", "mine.py"

pytestmark = pytest.mark.usefixtures("quick_pictures")


def save_mine(old="", new=""):
    assert old in MINE
    Path("mine.py").write_text(MINE.replace(old, new), "utf-8")


def content(file):
    if file.suffix != ".zip":
        return file.read_bytes()
    with zipfile.ZipFile(file) as archive:  # the zip itself holds the time
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("line", re.findall(r"^eigenkit quiz (.*)", GUIDE, re.MULTILINE))
def test_the_guides_commands_run(quiz, line):
    save_mine()
    assert quiz(*shlex.split(line)).stat().st_size > 1000


@pytest.mark.parametrize("ending", [".html", ".xml", ".zip"])
def test_the_printed_seed_gives_the_same_questions_again(quiz, capsys, ending):
    options = "--lessons", "03", "--variants", "2"
    first = quiz(f"first{ending}", *options)
    seed = re.search(r"--seed (\d+)", capsys.readouterr().out)[1]
    assert content(quiz(f"again{ending}", *options, "--seed", seed)) == content(first)
    assert content(quiz(f"other{ending}", *options)) != content(first)


def test_papers_have_the_same_kinds_with_other_numbers_and_hide_the_seed(quiz):
    exam = quiz("exam.html", "--lessons", "14", "--variants", "2", "--seed", "48151623")
    (one,), (other,) = soup(exam)("article"), soup(Path("exam-2.html"))("article")
    assert one("h2") == other("h2")
    assert one("section") != other("section")
    assert "48151623" not in exam.read_text("utf-8")
    marks = [int(re.search(r"\d+", span.text)[0]) for span in one.select(".marks")]
    assert f"{sum(marks)} marks" in one.header.text


def test_the_guides_own_kind_is_asked_and_solved(quiz):
    save_mine()
    exam = soup(quiz("exam.html", *ONLY_MINE))
    trace, small = map(int, re.search(r"trace (\d+), .* is (\d+)", exam.section.text).groups())
    answers = soup(Path("exam-solutions.html")).select(".key th + td")
    numbers = [float(answer("math")[-1].text) for answer in answers]
    assert numbers == pytest.approx([trace - small, 1 - small / trace], abs=1e-4)


@pytest.mark.parametrize("name", ["bank.xml", "quiz.zip"])
def test_the_guides_own_kind_joins_the_kits(quiz, name):
    save_mine()
    file = quiz(name, "--lessons", "02", "--minutes", "6", "--questions", "mine.py")
    assert "The missing eigenvalue" in str(content(file))


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("small + large\n", "small + larg\n", "line 8"),
        ("small + large\n", "small +\n", "line 8"),
        ("marks=2", "marks=0", "marks"),
        ("minutes=2", "minutes='2'", "minutes"),
        (r'rf"Its share is $\lambda', r'f"Its share is $\beta', "backslash"),
        (r"$\lambda /", r"$\left( x^1^2 /", "formula"),
        ("@kind", "# @kind", "mine.py"),
    ],
)
def test_a_fault_in_a_teachers_file_is_named(quiz, capsys, old, new, message):
    save_mine(old, new)
    assert not quiz("bank.xml", *ONLY_MINE, code=2).exists()
    error = capsys.readouterr().err
    assert message in error
    assert "mine.py" in error


def test_the_rubric_says_whether_calculators_are_allowed(quiz):
    assert "A calculator is allowed" in soup(quiz("a.html", "--lessons", "02")).header.text
    assert "not allowed" in soup(quiz("b.html", "--lessons", "02", "--no-calculators")).header.text


def test_a_central_calculation_that_does_not_fit_is_named(quiz, capsys):
    quiz("exam.html", "--lessons", "14,15", "--minutes", "14")
    assert "there was no time: An SVD on paper" in capsys.readouterr().out


def test_a_teachers_kind_keeps_out_what_it_gives_away(quiz, capsys):
    save_mine("lesson=3", "gives_away=['first_component']")
    quiz("exam.html", "--lessons", "03", "--questions", "mine.py")
    assert "kept apart from my_missing_eigenvalue: Choose the first" in capsys.readouterr().out
    save_mine("lesson=3", "gives_away=['first_componet']")
    quiz("other.html", *ONLY_MINE, code=2)
    assert "first_component" in capsys.readouterr().err


def test_a_kind_that_is_left_out_is_listed(quiz, capsys):
    tiny = 'Calculation(prompt="Find it.", parts=[Part("It", 2e-5)], solution="")'
    Path("mine.py").write_text(f'{MINE}\n@kind("Tiny")\ndef tiny(rng):\n    return {tiny}', "utf-8")
    quiz("quiz.zip", *ONLY_MINE)
    assert "Left out tiny" in capsys.readouterr().out


@pytest.mark.parametrize("taken", ["exam.html", "exam-2.html", "exam-solutions.html"])
def test_no_file_is_overwritten(quiz, taken):
    Path(taken).write_text("mine")
    quiz("exam.html", "--variants", "2", code=2)
    assert [file.read_text() for file in Path().iterdir()] == ["mine"]


@pytest.mark.parametrize(
    "words",
    [
        "exam.pdf",
        "exam.html --lessons 40",
        "exam.html --lessons 00",
        "exam.html --variants 0",
        "exam.html --seed -1",
        "exam.html --lessons 14 --minutes 1",
        "exam.html --questions gone.py",
    ],
)
def test_a_request_that_cannot_be_met_writes_nothing(quiz, words):
    quiz(*words.split(), code=2)
    assert list(Path().iterdir()) == []


@pytest.mark.slow
@pytest.mark.parametrize("ending", ["xml", "zip"])
def test_several_processes_write_the_same_bank_as_one(quiz, monkeypatch, ending):
    options = "--lessons", "04", "--seed", "1", "--variants", "3"  # it has no pictures
    quiz(f"one.{ending}", *options)
    monkeypatch.setattr("eigenkit_tools.quiz.items.VARIANTS_FOR_A_PROCESS", 1)
    monkeypatch.setattr("eigenkit_tools.course.cores.usable_cores", lambda: 2)
    quiz(f"two.{ending}", *options)
    assert content(Path(f"one.{ending}")) == content(Path(f"two.{ending}"))
