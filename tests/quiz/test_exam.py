"""The exam to print, and its solutions."""

import re
import shutil
import subprocess
from itertools import combinations
from pathlib import Path

import pytest
from numpy.random import default_rng

from eigenkit import InputError
from eigenkit.practice import Calculation, FaultyLine, Part, Proof, TrueOrFalse
from eigenkit_tools.quiz import paper, scheme, selection
from tests.quiz import kinds
from tests.quiz.kinds import BANK
from tests.site.inspecting import overflows, soup
from tests.support import browsing

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("quick_pictures")]
LESSONS = sorted({kind.lesson for kind in BANK})
NAMED = {kind.name: kind for kind in BANK}
CENTRAL = {
    3: "first_component",
    4: "eigenface_by_hand",
    6: "reconstruction_by_hand",
    14: "whole_pca_by_hand",
    15: "svd_by_hand",
}


def pages_of(chosen, folder):
    papers = paper.make_papers(chosen, 1, 5, None)
    (folder / "exam.html").write_bytes(paper.exam_page(papers[0], "Exam", calculators=True))
    (folder / "solutions.html").write_bytes(paper.solutions_page(papers, "Exam", 5))
    return papers[0], soup(folder / "exam.html"), soup(folder / "solutions.html")


def numbers(tags):
    return [int(re.search(r"\d+", tag.text)[0]) for tag in tags]


def selected(lessons, minutes, seed):
    offered = [kind for kind in BANK if kind.lesson in lessons]
    return selection.select(offered, [], minutes, seed, on_paper=True)


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_question_has_its_parts_and_a_scheme_that_adds_up(lesson, tmp_path):
    made, exam, solutions = pages_of([kind for kind in BANK if kind.lesson == lesson], tmp_path)
    assert "$" not in exam.body.text + solutions.body.text
    formulas = [formula.text for formula in solutions("math")]
    assert not [formula for formula in formulas if "\\" in formula], "TeX that is not drawn"
    assert not exam.select(".solution, .key, .slips")
    sections = zip(made.variants, exam("section"), solutions("section"), strict=True)
    for variant, asked, solved in sections:
        question = variant.question
        key = solved.select_one(".key").text
        of_parts = numbers(asked.select(".part-marks") or asked.select(".marks"))
        in_key = [
            sum(numbers(part.select("td:last-child"))) for part in solved.select(".key tbody")
        ]
        assert of_parts == in_key
        assert [sum(of_parts)] == numbers(asked.select(".marks")) == [question.marks]
        if isinstance(question, Calculation):
            assert len(asked.select(".box")) == sum(part.values.size for part in question.parts)
            assert of_parts == question.part_marks
            assert key.count("Method") == sum(marks > 1 for marks in of_parts)
        elif isinstance(question, FaultyLine):
            assert f"Line {question.faulty_number}" in key
            assert question.fix in key
        elif isinstance(question, TrueOrFalse):
            assert f"{question.right.split(',')[0]}, if" in key
        elif not isinstance(question, Proof):
            assert asked.select(".letter")[kinds.right_place(variant)].text in key
        if isinstance(question, Proof | TrueOrFalse | FaultyLine):
            assert asked.select(".line")
            assert not asked.select(".options")


@pytest.mark.parametrize(
    ("marks", "expected"),
    [
        (1, [("A. B. C.", 1)]),
        (2, [("A.", 1), ("B. C.", 1)]),
        (4, [("A.", 1), ("B.", 1), ("C.", 2)]),
    ],
)
def test_a_proofs_lines_are_its_mark_scheme(marks, expected):
    proof = Proof(prompt="Show it.", lines=["A.", "B.", "C."], wrong={}, solution="", marks=marks)
    (task,) = scheme.tasks(kinds.always(proof).variant(0))
    assert [(credit.earned_by, credit.marks) for credit in task.scheme] == expected


@pytest.mark.parametrize(
    ("given", "expected"),
    [({}, [1, 1]), ({"marks": 5}, [2, 3]), ({"part_marks": [3, 1]}, [3, 1])],
)
def test_the_parts_share_the_marks_of_a_calculation(given, expected):
    question = Calculation(prompt="", parts=[Part("A", 1), Part("B", 2)], solution="", **given)
    assert (question.part_marks, question.marks) == (expected, sum(expected))


@pytest.mark.parametrize("part_marks", [[1, 1], [0], [1.5], 3])
def test_marks_that_do_not_fit_the_parts_are_refused(part_marks):
    with pytest.raises(InputError, match="part_marks"):
        Calculation(prompt="", parts=[Part("A", 1)], solution="", part_marks=part_marks)


@pytest.mark.parametrize(("size", "shape"), [(4, (1, 4)), (9, (9, 1))])
def test_a_vectors_boxes_are_in_a_row_if_they_fit(size, shape):
    (task,) = scheme.tasks(kinds.calculation(Part("It", range(size))).variant(0))
    assert task.boxes == shape


def test_the_key_gives_decimals_because_students_may(tmp_path):
    _, _, solutions = pages_of([kinds.calculation(Part("It", 1500 / 31))], tmp_path)
    assert "48.39" in solutions.select_one(".key").text
    assert "carried error" in solutions.header.text


def test_a_teachers_text_stays_text(tmp_path):
    _, exam, _ = pages_of([kinds.AWKWARD_CALCULATION], tmp_path)
    assert "<b>" in exam.section.text


@pytest.mark.parametrize("minutes", [10, 45, 120])
def test_the_questions_fill_the_time_and_fit_in_it(minutes):
    (made,) = paper.make_papers(selected(LESSONS, minutes, 5), 1, 5, minutes)
    needed = sum(selection.time_for(variant.question, True) for variant in made.variants)
    assert minutes - 5 < needed < minutes + 0.001


def check_paper(lessons, minutes, seed):
    chosen = selected(lessons, minutes, seed)
    names = {kind.name for kind in chosen}
    (made,) = paper.make_papers(chosen, 1, seed, minutes)
    forms = {type(variant.question) for variant in made.variants}
    assert {CENTRAL[lesson] for lesson in lessons if lesson in CENTRAL} <= names
    assert forms & {Proof, TrueOrFalse, FaultyLine}
    assert not [name for kind in chosen for name in kind.gives_away if name in names]
    if minutes is None:
        assert {kind.lesson for kind in chosen} == set(lessons)
        has_proof = [isinstance(kind.variant(0).question, Proof) for kind in BANK]
        offered = {kind.lesson for kind, is_proof in zip(BANK, has_proof) if is_proof}
        assert Proof in forms or not offered & set(lessons)


@pytest.mark.parametrize("lessons", [LESSONS, [3, 4, 14], [11], [16]], ids=str)
@pytest.mark.parametrize("minutes", [None, 45])
def test_a_paper_has_the_central_calculations_and_something_to_write(lessons, minutes):
    check_paper(lessons, minutes, 211442700)


@pytest.mark.parametrize("seed", range(40))
def test_so_has_a_paper_on_any_lessons(seed):
    rng = default_rng(seed)
    lessons = rng.permutation(LESSONS)[: seed % len(LESSONS) + 1].tolist()
    check_paper(lessons, [None, 45, 90][rng.integers(3)], seed)


def test_every_kind_that_is_given_away_exists_and_no_two_central_kinds_clash():
    assert {name for kind in BANK for name in kind.gives_away} <= set(NAMED)
    central = [kind for kind in BANK if kind.is_central]
    assert not [kind for kind in central if selection.clashes(kind, central)]


def test_code_that_shows_the_correction_of_other_code_is_kept_apart():
    def shape(line):  # without the names of variables
        return re.sub(r"(?<![.\w])[A-Za-z_]\w*(?![\w.(=])|\b[A-Z]\b", "x", line.strip())

    code = [kind for kind in BANK if isinstance(kind.variant(0).question, FaultyLine)]
    questions = {kind: [kind.variant(seed).question for seed in range(30)] for kind in code}
    fixes = {kind: {shape(one.fix) for one in questions[kind]} for kind in code}
    shown = {kind: set(map(shape, questions[kind][0].corrected_lines)) for kind in code}
    telling = []
    for one, other in combinations(code, 2):
        shared = (fixes[one] & shown[other]) | (fixes[other] & shown[one])
        telling += [(one, other) for line in shared if re.search(r"[(\[]", line)]
    assert (NAMED["faulty_covariance"], NAMED["faulty_eigenfaces"]) in telling
    assert [(a.name, b.name) for a, b in telling if not selection.clashes(a, [b])] == []


def test_papers_have_equal_marks_although_some_proofs_are_longer():
    papers = paper.make_papers([NAMED["derive_pca"], NAMED["prove_that_pca_is_best"]], 9, 5, None)
    assert len({tuple(map(scheme.marks, one.variants)) for one in papers}) == 1


@pytest.mark.skipif(not browsing.CHROMIUM, reason="no Chromium or Chrome on the PATH")
@pytest.mark.skipif(not shutil.which("pdftotext"), reason="no pdftotext on the PATH")
def test_each_printed_page_has_its_papers_code_and_count(quiz):
    quiz("exam.html", "--lessons", "14", "--variants", "2")
    with browsing.browser_page() as page:
        for file in map(Path, ["exam.html", "exam-2.html"]):
            page.goto(file.absolute().as_uri())
            pdf = page.pdf(prefer_css_page_size=True)
            text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True).stdout
            sheets = text.decode().split("\f")[:-1]
            code = re.search(r"Paper \w{4}", soup(file).header.text)[0]
            assert len(sheets) > 1
            for number, sheet in enumerate(sheets, start=1):
                assert code in sheet
                assert f"Page {number} of {len(sheets)}" in sheet


@pytest.mark.skipif(not browsing.CHROMIUM, reason="no Chromium or Chrome on the PATH")
def test_every_question_fits_the_width_of_the_paper(tmp_path):
    pages_of(BANK, tmp_path)
    with browsing.browser_page() as page, browsing.staying_local(page):
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 657, "height": 1000})  # A4, less its margins
        for name in "exam.html", "solutions.html":
            page.goto((tmp_path / name).as_uri())
            page.evaluate("async () => { await document.fonts.ready }")
            assert not overflows(page), name
            bracket = page.locator("mo:has(+ mtable)").first.bounding_box()
            matrix = page.locator("mo + mtable").first.bounding_box()
            assert bracket["height"] > 0.7 * matrix["height"]
