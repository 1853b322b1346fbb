"""Read the zip that text2qti writes, and answer its questions."""

import html
import io
import os
import re
import subprocess
import sys
import zipfile
from urllib.parse import unquote
from xml.etree import ElementTree

import pytest

from eigenkit.practice import Calculation, Part, Proof
from eigenkit.practice.parts import canonical_form
from eigenkit_tools.quiz import canvas
from eigenkit_tools.quiz.choosing import different_variants
from tests.quiz import kinds
from tests.quiz.kinds import BANK, typed

pytestmark = pytest.mark.slow

SEED = 5
TASK = re.compile(
    r"Type only (?:entry (\d+) of |the entry in row (\d+) and column (\d+) of )?answer (\d)"
)
WATCHED = """
import sys
from eigenkit_tools.commands import main

def watch(event, arguments):
    if event.startswith(("socket.", "subprocess.", "urllib.")):
        print("SEEN", event)

sys.addaudithook(watch)
sys.exit(main(["quiz", "quiz.zip", "--lessons", "none", "--questions", "mine.py"]))
"""
MINE = """
from eigenkit.practice import Calculation, Part, kind

@kind("Mine")
def mine(rng):
    return Calculation(prompt="Find $1 + 1$.", parts=[Part("It", 2)], solution="$2$")
"""


def exported(kind, count=1):
    archive = zipfile.ZipFile(io.BytesIO(canvas.export([kind], count, SEED, "Quiz").content))
    (name,) = [name for name in archive.namelist() if re.search(r"/text2qti_\w+\.xml", name)]
    return archive, ElementTree.fromstring(archive.read(name))


def text_of(item):
    return item.findtext("{*}presentation/{*}material/{*}mattext")


def right_condition(item):
    conditions = item.findall(".//{*}respcondition")
    (right,) = [one for one in conditions if one.findtext("{*}setvar") == "100"]
    return right


def accepts(item, number):
    right = right_condition(item)
    return float(right.findtext(".//{*}vargte")) <= number <= float(right.findtext(".//{*}varlte"))


def check_calculation(item, calculation):
    *entry, number = TASK.search(text_of(item)).groups()
    place = tuple(int(index) - 1 for index in entry if index)
    part = calculation.parts[int(number) - 1]
    assert accepts(item, typed(part.canonical[place]))
    for slip in part.slips.values():
        assert not accepts(item, typed(canonical_form(slip, part.freedom)[place]))


@pytest.mark.parametrize("kind", BANK, ids=lambda kind: kind.name)
def test_each_kind_takes_the_right_answer_and_no_slip(kind, quick_pictures):
    for variant in different_variants(kind, SEED):
        single = kinds.always(variant.question)
        if not canvas.export([single], 1, SEED, "Quiz").left_out:
            break
    variant = next(different_variants(single, SEED))
    archive, quiz = exported(single)
    item = quiz.find(".//{*}item")
    accepted = [value.text for value in right_condition(item).findall(".//{*}varequal")]
    if isinstance(variant.question, Calculation):
        check_calculation(item, variant.question)
    elif isinstance(variant.question, Proof):
        assert {re.sub("[ ,]", "", order) for order in accepted} == kinds.valid_orders(variant)
    else:
        options = [label.get("ident") for label in item.findall(".//{*}response_label")]
        assert accepted == [options[kinds.right_place(variant)]]
    pictures = re.findall(r'FILEBASE%24/([^"]+)', text_of(item))
    assert bool(pictures) == bool(variant.question.picture)
    assert set(pictures) <= set(archive.namelist())
    assert not re.search('src="(?!/equation_images/|%24IMS)', text_of(item))


def test_a_student_gets_one_variant_of_a_kind_with_its_marks():
    kind = next(kind for kind in BANK if kind.name == "covariance_by_hand")
    _, quiz = exported(kind, 4)
    assert len({text_of(item) for item in quiz.findall(".//{*}item")}) == 4
    assert quiz.findtext(".//{*}selection_number") == "1"
    assert float(quiz.findtext(".//{*}points_per_item")) == kind.variant(0).question.marks


def test_every_label_is_shown_because_one_may_refer_to_another():
    _, quiz = exported(kinds.calculation(Part("The count", 2), Part("Twice that count", 4)))
    assert "The count" in text_of(quiz.find(".//{*}item"))


@pytest.mark.parametrize(("answer", "wrong"), [(0, 0.001), (0.00123, 0.0014), (-2 / 3, -0.66)])
def test_four_decimals_keep_the_answer_inside_its_limits(answer, wrong):
    _, quiz = exported(kinds.calculation(Part("It", answer)))
    assert accepts(quiz.find(".//{*}item"), typed(answer))
    assert not accepts(quiz.find(".//{*}item"), wrong)


@pytest.mark.parametrize("kind", [kinds.AWKWARD_CALCULATION, kinds.AWKWARD_CHOICE])
def test_awkward_text_stays_text(kind):
    _, quiz = exported(kind)
    text = text_of(quiz.find(".//{*}item"))
    assert "<b>" not in text
    assert "x[$]" in html.unescape(text)
    formula = re.search(r'equation_images/([^"?]+)', text)[1]
    assert unquote(unquote(formula)) == r"\{a < b\} \# \frac{1}{2}"


@pytest.mark.parametrize("part", [Part("It", 2e-5), Part("It", [[1], [2]], free="column basis")])
def test_a_kind_that_canvas_cannot_mark_is_left_out(part):
    kind = kinds.calculation(part)
    export = canvas.export([kind, BANK[0]], 1, SEED, "Quiz")
    assert list(export.left_out) == [kind]
    assert list(export.counts) == [BANK[0]]


def test_text2qti_writes_no_other_file_and_uses_no_network_or_program(tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    (tmp_path / "mine.py").write_text(MINE)
    places = {"HOME": str(home), "USERPROFILE": str(home)}
    command = [sys.executable, "-c", WATCHED]
    printed = subprocess.check_output(command, cwd=tmp_path, env=os.environ | places, text=True)
    assert "SEEN" not in printed
    assert sorted(path.name for path in tmp_path.rglob("*")) == ["home", "mine.py", "quiz.zip"]
