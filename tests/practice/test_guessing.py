"""No kind of question can be passed by guessing, or by remembering its answers."""

import re
from collections import Counter, defaultdict

import numpy as np
import pytest

from eigenkit.practice import Calculation, Choice, FaultyLine, Proof
from tests.practice.bank import each_kind, is_varied, variants

pytestmark = pytest.mark.slow  # it makes hundreds of variants of each kind

MOST_ABOVE_CHANCE = 0.15


def wording(option):
    return re.sub(r"\d+", "#", option)


def likeness(option, options):
    """Add up the shares of its words that an option has in common with each option."""
    words = set(option.split())
    return sum(len(words & set(one.split())) / len(words | set(one.split())) for one in options)


def numbers_in(option):
    return [int(digits) for digits in re.findall(r"-?\d+", option)]


# A guesser takes the options for which one of these is largest, or those for which it is smallest.
MEASURES = {
    "length": lambda option, options: len(option),
    "number of words": lambda option, options: len(option.split()),
    "distance from the mean length": lambda option, options: abs(
        len(option) - sum(map(len, options)) / len(options)
    ),
    "likeness to the others": likeness,
    "place in the alphabet": lambda option, options: option,
    "numbers": lambda option, options: numbers_in(option),
    "amount of maths": lambda option, options: option.count("$"),
    "verdict": lambda option, options: option.startswith("True"),
    "negations": lambda option, options: len(re.findall(r"\b(no|not|never)\b", option)),
    "absolutes": lambda option, options: len(re.findall(r"\b(all|always|every|only)\b", option)),
}


def right_option(variant):
    question = variant.question
    if isinstance(question, FaultyLine):
        return variant.options[question.faulty_number - 1]
    return question.right


def assert_near_chance(kind, share, rule):
    chance = 1 / len(variants(kind.name)[0].options)
    assert share <= chance + MOST_ABOVE_CHANCE, f"{rule}: {share:.0%}, and chance is {chance:.0%}"


@each_kind((Choice, FaultyLine), where=is_varied)
def test_no_position_and_no_look_of_an_option_pays(kind):
    drawn = variants(kind.name)
    wins = Counter(f"position {one.options.index(right_option(one))}" for one in drawn)
    cases = Counter((right_option(one), *sorted(one.options)) for one in drawn)
    for (right, *options), count in cases.items():
        for name, measure in MEASURES.items():
            values = [measure(option, options) for option in options]
            for end in min, max:
                if values[options.index(right)] == end(values):
                    wins[f"{end.__name__} {name}"] += count / values.count(end(values))
    ((rule, count),) = wins.most_common(1)
    assert_near_chance(kind, count / len(drawn), rule)


@each_kind(Choice, where=is_varied)
def test_no_one_wording_pays(kind):
    """Code is not tested so, because to recognise a faulty line is what its question asks."""
    rights = Counter(wording(right_option(variant)) for variant in variants(kind.name))
    alike = Counter(map(wording, variants(kind.name)[0].options))
    shares = {text: count / max(1, alike[text]) for text, count in rights.items()}
    best = max(shares, key=shares.get)
    assert_near_chance(kind, shares[best] / rights.total(), best)


@each_kind(Choice, where=is_varied)
def test_remembering_what_was_right_among_the_same_options_does_not_pay(kind):
    """This learns the best rule of all that read only the options, and tries it on new variants."""
    seen = defaultdict(Counter)
    wins = []
    for variant in variants(kind.name):
        before = seen[frozenset(variant.options)]
        if before:
            wins.append(before.most_common(1)[0][0] == variant.question.right)
        before[variant.question.right] += 1
    assert_near_chance(kind, np.mean(wins), "the usual answer")


@each_kind(Proof, where=is_varied)
def test_a_proof_is_not_its_lines_in_the_shown_order_or_by_length(kind):
    wins = Counter()
    for variant in variants(kind.name):
        shown, lines = variant.options, list(variant.question.lines)
        for rule, order in {"shown": shown, "by length": sorted(shown, key=len)}.items():
            wins[rule] += lines in (order[: len(lines)], order[::-1][: len(lines)])
    assert max(wins.values()) <= 0.05 * len(variants(kind.name))


def boxes(variant):
    return np.concatenate([part.canonical.ravel() for part in variant.question.parts]).round(6)


@each_kind(Calculation, where=is_varied)
def test_a_calculation_has_too_many_answers_to_memorise(kind):
    answers = Counter(tuple(boxes(variant)) for variant in variants(kind.name))
    assert len(answers) >= 20
    assert max(answers.values()) <= 0.1 * answers.total()


@each_kind(Choice, where=is_varied)
def test_a_choice_has_too_many_questions_to_memorise(kind):
    questions = [variant.question for variant in variants(kind.name)]
    # What varies in a question with a picture is the picture, which is new each time.
    assert questions[0].picture or len({question.prompt for question in questions}) >= 50


@each_kind(Calculation, where=is_varied)
def test_one_number_typed_everywhere_is_right_in_few_boxes(kind):
    """A free scale has no one right number, so those parts are left out."""
    parts = [part for one in variants(kind.name) for part in one.question.parts]
    exact = [part for part in parts if part.freedom in ("nothing", "sign")]
    entries = [value for part in exact for value in part.canonical.round(6).flat]
    ((number, count),) = Counter(entries).most_common(1)
    assert count <= 0.25 * len(entries), number
