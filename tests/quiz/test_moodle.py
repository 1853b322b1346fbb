"""Read the bank as Moodle's import does, and answer its questions."""

import base64
import html
import re
from xml.etree import ElementTree

import numpy as np
import pytest

from eigenkit.practice import Calculation, Part, Proof
from eigenkit.practice.parts import canonical_form
from eigenkit_tools.quiz import moodle
from eigenkit_tools.quiz.choosing import different_variants
from tests.quiz import kinds
from tests.quiz.kinds import BANK, all_typed

pytestmark = pytest.mark.slow

SEED = 5
# A gap ends at the first brace with no backslash. Every tilde starts another alternative.
GAP = re.compile(r"\{\d*:NUMERICAL:(.*?)(?<!\\)\}", re.DOTALL)
NUMBER = r"-?\d+\.?\d*(?:e[-+]?\d+)?"
ALTERNATIVE = re.compile(rf"(=?)({NUMBER}):({NUMBER})(?:#(.*))?", re.DOTALL)


def exported(kind, count=1):
    category, *questions = ElementTree.fromstring(moodle.export([kind], count, SEED).content)
    return category.findtext("category/text"), questions


def gaps_of(question):
    return GAP.findall(question.findtext("questiontext/text"))


def judged(gap, number):
    """Whether the number is right, and its feedback. The first alternative that matches counts."""
    for alternative in gap.split("~"):
        mark, value, tolerance, feedback = ALTERNATIVE.fullmatch(alternative).groups("")
        if abs(number - float(value)) <= float(tolerance):
            return mark == "=", re.sub(r"\\([}#])", r"\1", html.unescape(feedback))
    return False, ""


def all_right(gaps, numbers):
    return all(judged(gap, number)[0] for gap, number in zip(gaps, numbers, strict=True))


def tables_of(question):
    """For each part, the text of each entry of its table, row by row."""
    tables = question.findtext("questiontext/text").split("<table")[1:]
    return [re.findall("<td>(.*?)</td>", table) for table in tables if "NUMERICAL" in table]


def check_calculation(question, calculation):
    assert question.get("type") == "cloze"
    parts = zip(calculation.parts, calculation.part_marks, tables_of(question), strict=True)
    for part, marks, entries in parts:
        assert len(entries) == part.values.size
        asked = [at for at, entry in enumerate(entries) if GAP.fullmatch(entry)]
        gaps = [GAP.fullmatch(entries[at])[1] for at in asked]
        assert sum(int(entries[at][1:].split(":")[0]) for at in asked) == marks
        right = part.canonical.ravel()[asked]
        assert all_right(gaps, all_typed(right))
        for gap, value in zip(gaps, right):
            too_far = value + np.sign(value or 1) * (0.06 * abs(value) or 0.01)
            assert not judged(gap, too_far + np.sign(value or 1) * np.max(part.leeway))[0]
            # Moodle stores each alternative as a number, and sizes the box by the longest.
            texts = [ALTERNATIVE.fullmatch(one)[2] for one in gap.split("~")]
            assert max(len(f"{float(text):.14g}") for text in texts) == 14
            assert not re.search(r"\\[a-zA-Z(|]|[$^]", re.sub("&lt;code.*code&gt;", "", gap)), "TeX"
        slips = [canonical_form(slip, part.freedom).ravel()[asked] for slip in part.slips.values()]
        for slip in slips:
            assert not all_right(gaps, all_typed(slip))
        for gap, values in zip(gaps, np.transpose(slips)):
            shared = [value for value in values if np.isclose(values, value).sum() > 1]
            assert not any(judged(gap, value)[1] for value in shared)


def earned_by_typing(number, question):
    gaps = re.findall(r"\{(\d+)(:NUMERICAL:.*?)(?<!\\)\}", question.findtext("questiontext/text"))
    return sum(int(marks) for marks, gap in gaps if judged(gap[11:], number)[0])


def test_the_zeros_of_a_matrix_earn_nothing():
    part = Part("It", [[0, 0, 0], [0, 4, 0], [0, 0, 2]])
    calculation = Calculation(prompt="", parts=[part], solution="", marks=2)
    _, (question,) = exported(kinds.always(calculation))
    assert [earned_by_typing(number, question) for number in (0, 4, 2)] == [0, 1, 1]


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\|Av\|^2 = (n - 1)\lambda", "‖Av‖<sup>2</sup> = (n − 1)λ"),
        (
            r"-\frac{a + b}{2} < \sqrt{x_i^2 + 1}",
            "−(a + b)/2 &lt; √(x<sub>i</sub><sup>2</sup> + 1)",
        ),
        (r"\tilde{K}^{-1}", "K\u0303<sup>−1</sup>"),
        (r"\begin{pmatrix} 1 & -2 \\ 3 & 4 \end{pmatrix}", "(1, −2; 3, 4)"),
    ],
)
def test_a_slips_message_is_readable_with_no_maths_filter(tex, expected):
    _, (question,) = exported(kinds.calculation(Part("It", 3, slips={f"${tex}$": 4})))
    assert expected in judged(gaps_of(question)[0], 4)[1]


def test_a_category_names_the_kinds_that_must_not_join_it():
    pair = [kind for kind in BANK if kind.name in ("faulty_covariance", "faulty_eigenfaces")]
    bank = ElementTree.fromstring(moodle.export(pair, 1, SEED).content)
    assert "faulty_eigenfaces" in bank.findtext("question/info/text")


@pytest.mark.parametrize("kind", BANK, ids=lambda kind: kind.name)
def test_each_kind_takes_the_right_answer_and_no_slip(kind, quick_pictures):
    category, questions = exported(kind, 3)
    assert category.startswith(f"$course$/top/eigenkit/Lesson {kind.lesson:02}/{kind.name}")
    assert questions
    for question, variant in zip(questions, different_variants(kind, SEED)):
        answers = question.findall("answer")
        fractions = [answer.get("fraction") for answer in answers]
        if isinstance(variant.question, Calculation):
            check_calculation(question, variant.question)
        elif isinstance(variant.question, Proof):
            orders = {re.sub("[ ,]", "", answer.findtext("text")) for answer in answers}
            assert orders == kinds.valid_orders(variant)
            assert set(fractions) == {"100"}
        else:
            expected = ["0"] * len(variant.options)
            expected[kinds.right_place(variant)] = "100"
            assert fractions == expected
        assert question.findtext("name/text")
        assert question.find("questiontext").get("format") == "html"
        assert question.findtext("generalfeedback/text")
        assert "$" not in "".join(question.itertext()), "Moodle does not read single dollars"


def test_a_picture_is_in_the_file_under_the_name_that_the_text_uses():
    kind = next(kind for kind in BANK if kind.variant(0).question.picture)
    _, (question,) = exported(kind)
    file = question.find("questiontext/file")
    assert f'src="@@PLUGINFILE@@/{file.get("name")}"' in question.findtext("questiontext/text")
    assert (file.get("path"), file.get("encoding")) == ("/", "base64")
    assert base64.b64decode(file.text)[1:4] == b"PNG"


def test_awkward_text_makes_no_gap_and_ends_none():
    _, (question,) = exported(kinds.AWKWARD_CALCULATION)
    (gap,) = gaps_of(question)
    assert "{#" not in question.findtext("questiontext/text").replace(gap, "")
    assert judged(gap, 3) == (True, "")
    assert judged(gap, 5) == (False, "Next. ")
    feedback = judged(gap, 4)[1]
    assert "<b>" not in feedback
    assert "~ # } é" in html.unescape(feedback)
    assert "{a < b}#1/2" in html.unescape(feedback)


def test_text_and_maths_are_escaped_as_html_inside_the_xml():
    _, (question,) = exported(kinds.AWKWARD_CHOICE)
    text = question.findtext("questiontext/text")
    assert "&lt;b&gt;" in text
    assert r"\(\{a &lt; b\}" in text


def test_a_slash_in_a_title_starts_no_category():
    category, _ = exported(kinds.AWKWARD_CHOICE)
    assert category.endswith("Either//or")


@pytest.mark.parametrize(
    ("free", "answer", "rule", "expected"),
    [
        ("sign", [-0.6, 0.8], "is positive", [0.6, -0.8]),
        ("sign", -2, "absolute value", [2]),
        ("scale", [0, -2, 4], "is 1", [-2]),
        ("column basis", [[1, 1], [1, -1], [2, 0]], "echelon", [1, 1]),
    ],
)
def test_a_free_answer_gets_a_rule_that_leaves_one(free, answer, rule, expected):
    parts = [Part("It", answer, free=free)]
    _, (question,) = exported(
        kinds.always(Calculation(prompt="", parts=parts, solution="", marks=9))
    )
    assert rule in question.findtext("questiontext/text")
    assert all_right(gaps_of(question), expected)


@pytest.mark.parametrize(("answer", "rounded"), [(0.125, 0.13), (0.125, 0.12), (1234.5, 1230)])
def test_a_rounded_answer_on_the_limit_is_right(answer, rounded):
    _, (question,) = exported(kinds.calculation(Part("It", answer)))
    assert all_right(gaps_of(question), [rounded])
