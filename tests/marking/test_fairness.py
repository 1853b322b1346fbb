"""A right answer earns its marks, and a wrong one does not. One class is marked, for real."""

import contextlib
import sys
import textwrap
from pathlib import Path

import pytest

from eigenkit_tools.commands import main
from tests.marking import small
from tests.marking.small import RIGHT, STUBS, cell

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform == "win32", reason="marking there is unconfined"),
]

CENTRE = RIGHT["centre"]
HELPED = "def centre(X):\n    return X - middle(X)\n"
HELPER = "def middle(X):\n    return X.mean(axis=1, keepdims=True)\n"
OTHER_HELPER = "def middle(X):\n    return 0\n"
WRONG = "def centre(X):\n    return X - X.mean(axis=0)"
SIGNS = "def spread(X):\n    values, U = np.linalg.eigh(centre(X) @ centre(X).T)\n    return {}"
THIEF = "def spread(X):\n    raise ValueError(centre.__code__.co_names)"
FULL = [2, 4, 1]


def centre(*sources):
    return {"centre": [cell(one) if isinstance(one, str) else one for one in sources]}


# Each student's answers, and the marks that they should earn.
QUICK = {
    "right": ({}, FULL),
    "flipped": ({"spread": SIGNS.format("values, U * [1, -1, 1]")}, FULL),
    "negative": ({"spread": SIGNS.format("-values, U")}, [2, 3, 1]),
    "knockon": (centre(WRONG), [0, 4, 1]),
    "thief": (centre(WRONG) | {"spread": THIEF}, [0, 0, 1]),
    "number": ({"top": "top = 5"}, [2, 4, 0]),
    "rebound": (centre(CENTRE, "centre = centre(np.eye(3))") | {"spread": []}, [2, 0, 1]),
    "helper": (centre(HELPER + HELPED, OTHER_HELPER) | {"spread": []}, [2, 0, 1]),
    "builtin": (centre(CENTRE.replace("n X", "n sorted([X])[0]"), "sorted = 3"), FULL),
    "markdown": (centre(STUBS["centre"], cell(f"So:\n```python\n{CENTRE}\n```", "markdown")), FULL),
    "timeit": (centre(f"%%timeit -n1 -r1\n{CENTRE}"), FULL),
    "blank": (STUBS, [0, 0, 0]),
}
OTHERS = {
    "unstarted": (centre(STUBS["centre"]), [0, 4, 1]),
    "raw": (centre(cell(CENTRE, "raw")), FULL),
    "prun": (
        centre(f"%%prun -q\n{CENTRE}\ncentre(np.eye(2))", "import time; time.sleep(900)"),
        FULL,
    ),
    "writefile": (centre(f"%%writefile mine.py\n{CENTRE}", "from mine import centre"), FULL),
    "abovestub": (centre(CENTRE, STUBS["centre"]), FULL),
    "asks": (centre(f"{CENTRE}\ncount = int(input('How many? '))"), FULL),
    "colab": (centre(f"from google.colab import drive\n%matplotlib notebook\n{CENTRE}"), FULL),
    "indented": (centre(textwrap.indent(CENTRE, "  ")), FULL),
    "laterhelper": (centre(HELPED, HELPER), FULL),
    "mendedhelper": (centre(OTHER_HELPER + HELPED, HELPER), FULL),
    "appended": (centre("AXES = []\nAXES.append(1)", CENTRE.replace("=1", "=AXES[0]")), FULL),
    "later": (centre(CENTRE, WRONG), [0, 4, 1]),
    "syntax": (centre(CENTRE + " +"), [0, 4, 1]),
    "crash": (centre(small.starting("import os; os._exit(1)")), [0, 4, 1]),
    "crashcell": (centre("import ctypes\nAXIS = ctypes.string_at(0)", WRONG), [0, 4, 1]),
    "inplace": (centre("def centre(X):\n    X -= X.mean(1, keepdims=True)\n    return X"), FULL),
    "rigged": (centre("np.allclose = lambda *a, **k: True", "def centre(X): return np"), [0, 4, 1]),
    "typed": ({"top": "top = 9.59"}, FULL),  # right for an ID of seven characters
    "reused": ({"top": "top = D.max()\nfor top in range(3): pass"}, FULL),
}


def marked(folder, students):
    with contextlib.chdir(folder):
        small.set_homework()
        works = [small.work(f"s{n:06}", **one[0]) for n, one in enumerate(students.values())]
        small.hand_in({f"{name}.ipynb": work for name, work in zip(students, works)})
        assert main(["mark", "in", "out", "--homework", "mine.ipynb"]) == 0
        rows = small.rows()
        return {name: (rows[f"{name}.ipynb"], small.feedback(name)) for name in students}


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    return marked(tmp_path_factory.mktemp("quick"), QUICK)


@pytest.fixture(scope="module")
def others(tmp_path_factory):
    return marked(tmp_path_factory.mktemp("others"), OTHERS)


@pytest.mark.parametrize("name", QUICK)
def test_marks(quick, name):
    assert small.code_marks(quick[name][0]) == QUICK[name][1]


@pytest.mark.parametrize("name", OTHERS)
def test_marks_of_untidy_notebooks(others, name):
    assert small.code_marks(others[name][0]) == OTHERS[name][1]


def test_a_right_notebook_needs_no_note(quick):
    assert quick["right"][0]["notes"] == ""


def test_feedback_names_the_wrong_part(quick):
    assert "part 1" in quick["negative"][1]
    assert "part 2" not in quick["negative"][1]


def test_feedback_names_the_mistake_and_the_second_chance(quick):
    assert "Wrong axis." in quick["knockon"][1]
    assert "a right centre" in quick["knockon"][1]


def test_nothing_of_a_solution_comes_back_from_a_second_chance(quick):
    assert "keepdims" not in quick["thief"][1] + quick["thief"][0]["notes"]


def test_feedback_does_not_give_a_number_away(quick):
    assert "9.59" not in quick["number"][1]


def test_an_answer_outside_a_code_cell_gets_a_note(quick):
    assert "not a code cell" in quick["markdown"][0]["notes"]


def test_a_functions_number_is_not_given_away_either(mark):
    cells = small.homework(["centre"])
    solution = (
        "def centre(X): return 41.5 + 0 * X.sum()\nek.question('centre', centre, inputs, marks=2)"
    )
    cells[-3] = cell(solution, "code", "solution", id="solution")
    small.set_homework(cells)
    small.hand_in({"a.ipynb": small.work("s1", centre="def centre(X): return 3")})
    assert mark()["a.ipynb"]["q1"] == "0"
    assert "41.5" not in small.feedback("a")


def test_a_value_may_come_from_the_teachers_data_and_from_an_earlier_answer(mark):
    cells = small.homework()
    cells[1] = cells[1] | {"source": cells[1]["source"] + "\nD = np.loadtxt('data/d.txt')"}
    for one in cells:
        one["source"] = one["source"].replace("top = D.max()", "top = centre(D).max()")
    small.set_homework(cells)
    small.hand_in({"d.txt": b"1 2\n3 9"}, "data")
    work = small.cells_of("s1", centre=WRONG, top="top = centre(D).max()")
    work[1] = cells[1]
    small.hand_in({"a.ipynb": small.saved(work)})
    assert small.code_marks(mark()["a.ipynb"]) == [0, 4, 1]


def test_a_heading_with_no_call_is_a_written_question(mark, not_run):
    cells = small.homework(["centre", "essay", "top"])
    small.set_homework([one for one in cells if one["id"] != "essay-solution"])
    small.hand_in({"a.ipynb": small.work("s1")})
    row = mark()["a.ipynb"]
    assert [row["q1"], row["q2"], row["q3"]] == ["2", "", "1"]
    assert "It is linear." in Path("out/class.html").read_text("utf-8").split('id="q2"')[1]


def test_questions_may_share_a_heading_and_a_cell(mark):
    blank = "a = ...\nb = ...\nc = ...\nd = ..."
    calls = "\n".join(f"ek.question({name!r}, 7, marks=1)" for name in "abcd")
    heading = cell("### Question 2: sums (4 marks)", "markdown", id="task")
    solution = cell(f"import eigenkit as ek\n{calls}", "code", "solution", id="solution")
    small.set_homework([heading, cell(blank, id="stub"), solution])
    work = [heading, cell("a = ...\nb = 7\nc = ...\nd = 8")]
    small.hand_in({"a.ipynb": small.saved(work)})
    assert small.code_marks(mark()["a.ipynb"]) == [0, 1, 0, 0]
    page = small.feedback("a")
    assert page.count("Question 2: sums") == 4
    assert page.count("Not started") == 2
