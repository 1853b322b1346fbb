"""Checks that every kind of question must pass.

tests/lessons/lesson_NN/questions.py has a function for each calculation and each faulty line:

- A calculation's function takes the question's `given` as arguments, and returns the answer to
  each part, by a method of its own. Several answers come in a tuple.
- A faulty line's function takes `run`, which runs the code with the variables that it is given
  and returns all its variables. The function says whether the result is right.
"""

import re
import runpy
from functools import partial
from pathlib import Path

import numpy as np
import pytest
from matplotlib.figure import Figure

from eigenkit.notebook.markdown import inline_html
from eigenkit.practice import Calculation, Choice, FaultyLine, Proof
from eigenkit.practice.page_data import answer_data, page_data
from eigenkit.practice.parts import canonical_form
from tests.practice.bank import each_kind, typed, variants

pytestmark = pytest.mark.slow  # it makes hundreds of variants of each kind

TYPESET = 4


def independent_check(kind):
    file = Path(__file__).parents[1] / f"lessons/lesson_{kind.lesson:02}/questions.py"
    return runpy.run_path(str(file))[kind.name]


@each_kind(Calculation)
def test_the_answers_agree_with_an_independent_computation(kind):
    compute = independent_check(kind)
    for variant in variants(kind.name):
        question = variant.question
        answers = compute(**question.given)
        if not isinstance(answers, tuple):
            answers = (answers,)
        for part, answer in zip(question.parts, answers, strict=True):
            expected = canonical_form(answer, part.freedom)
            where = f"seed {variant.seed}, {part.label}"
            assert expected.shape == part.canonical.shape, where
            assert np.allclose(part.canonical, expected, rtol=1e-6, atol=1e-7), where


def run_lines(lines, **variables):
    names = {"np": np, **variables}
    exec("\n".join(lines), names)
    return names


def different_faults(kind):
    return {variant.question.faulty: variant.question for variant in variants(kind.name)}.values()


def works(is_right, lines):
    try:
        with np.errstate(all="ignore"):
            return is_right(partial(run_lines, lines))
    except (ValueError, IndexError, TypeError, AttributeError):
        return False


@each_kind(FaultyLine)
def test_the_code_is_right_only_after_its_fix(kind):
    is_right = independent_check(kind)
    for question in different_faults(kind):
        assert is_right(partial(run_lines, question.corrected_lines)), question.fix
        assert not works(is_right, question.lines), question.faulty


# These leave the numbers of a line as they are, so the line is as right as it was before.
HARMLESS_EDITS = "({})[:, None]", "({}).ravel()", "({}).astype(float)"


@pytest.mark.filterwarnings("ignore::SyntaxWarning")  # some edits make no sense
@each_kind(FaultyLine)
def test_no_harmless_edit_of_another_line_repairs_the_code(kind):
    is_right = independent_check(kind)
    for question in different_faults(kind):
        for place, line in enumerate(question.lines):
            names, _, value = line.partition(" = ")
            if not value or line.strip() == question.faulty:
                continue
            for edit in HARMLESS_EDITS:
                lines = question.lines
                lines[place] = f"{names} = {edit.format(value)}"
                assert not works(is_right, lines), (question.faulty, lines[place])


@each_kind(Calculation)
def test_no_two_slips_give_one_answer(kind):
    for variant in variants(kind.name):
        for part in variant.question.parts:
            answers = [part.answer, *part.slips.values()]
            written = {
                (canonical_form(one, part.freedom).round(6) + 0).tobytes() for one in answers
            }
            assert len(written) == len(answers), f"seed {variant.seed}, {part.label}"


@each_kind()
def test_a_seed_always_gives_the_same_variant(kind):
    first = variants(kind.name)[0]
    again = kind.variant(0)
    assert again.question.prompt == first.question.prompt
    assert again.options == first.options


@each_kind()
def test_only_a_pencil_exercise_always_asks_the_same(kind):
    contents = {
        (variant.question.prompt, variant.question.solution, *sorted(variant.options))
        for variant in variants(kind.name)
    }
    assert (len(contents) == 1) == kind.is_fixed


@each_kind(Calculation)
def test_the_judge_accepts_each_answer_and_names_each_slip(kind, javascript):
    calls = []
    for variant in variants(kind.name):
        for part, data in zip(variant.question.parts, answer_data(variant)["parts"]):
            answers = [part.values, part.canonical, *part.slips.values()]
            calls.append([data, [typed(answer) for answer in answers]])
    judge_all = "calls => calls.map(([part, all]) => all.map(texts => judgePart(part, texts)))"
    for (data, texts), verdicts in zip(calls, javascript(judge_all, calls), strict=True):
        statuses = [verdict["status"] for verdict in verdicts]
        assert statuses == ["right"] * 2 + ["wrong"] * len(data["slips"]), texts
        messages = [slip["message"] for slip in data["slips"]]
        assert [verdict["message"] for verdict in verdicts[2:]] == messages, texts


@each_kind((Choice, FaultyLine))
def test_the_judge_accepts_only_the_right_option(kind, javascript):
    for variant in variants(kind.name)[:TYPESET]:
        question = variant.question
        verdicts = javascript("q => q.options.map((_, i) => judge(q, i))", answer_data(variant))
        accepted = [
            option.strip()
            for option, verdict in zip(variant.options, verdicts, strict=True)
            if verdict["status"] == "right"
        ]
        assert accepted == [question.right if isinstance(question, Choice) else question.faulty]
        assert all(verdict["message"] for verdict in verdicts if verdict["status"] == "wrong")


@each_kind(Proof)
def test_the_judge_accepts_the_proof_and_names_each_wrong_line(kind, javascript):
    for variant in variants(kind.name)[:TYPESET]:
        proof = variant.question
        data = answer_data(variant)
        order = [variant.options.index(line) for line in proof.lines]
        assert javascript("judge", data, order)["status"] == "right"
        assert javascript("judge", data, order[::-1])["status"] == "wrong"
        for line, message in proof.wrong.items():
            verdict = javascript("judge", data, [variant.options.index(line), *order[1:]])
            assert verdict["status"] == "wrong"
            assert inline_html(message) in verdict["message"]


@each_kind(where=lambda kind: kind.variant(0).question.picture)
def test_a_picture_shows_the_whole_of_each_line(kind):
    for variant in variants(kind.name)[:TYPESET]:
        figure = Figure()
        variant.question.picture.draw(figure)
        assert figure.axes
        for axes in figure.axes:
            for line in axes.lines:
                assert all(axes.viewLim.contains(x, y) for x, y in line.get_xydata())


def strings_in(data):
    if isinstance(data, dict):
        return strings_in(list(data.values()))
    if isinstance(data, list):
        return [text for item in data for text in strings_in(item)]
    return [data] if isinstance(data, str) else []


@each_kind()
def test_all_text_is_typeset(kind):
    has_picture = variants(kind.name)[0].question.picture is not None
    for variant in variants(kind.name)[: 1 if has_picture else TYPESET]:
        for html in strings_in(page_data(variant)):
            text = re.sub(r"(?s)<code>.*?</code>", "", html)
            assert not re.search(r"\$|\\[A-Za-z]|np\.(float|int)|[\a\b\f\t\v]", text), html
            assert "<pre><code>" not in html, "Markdown shows indented text as code"
