"""Turn a question into one that a platform can mark, by comparing with a list of answers.

Practice accepts any sign, scale or basis, and any valid order of a proof. A platform cannot work
these out. So an item states a convention that leaves one answer, or it lists every valid answer.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from eigenkit.pca import Floats
from eigenkit.practice import Calculation, Choice, FaultyLine, Part, Picture, Proof, TrueOrFalse
from eigenkit.practice.kinds import Kind, Variant, find_kind, is_in_kit
from eigenkit.practice.parts import as_columns, canonical_form, tolerances
from eigenkit.practice.solutions import full_solution
from eigenkit_tools.course.cores import map_on_cores
from eigenkit_tools.quiz import wording
from eigenkit_tools.quiz.choosing import different_variants

Written = TypeVar("Written")
Place = tuple[int, ...]  # of one entry in a number, a vector or a matrix

VARIANTS_FOR_A_PROCESS = 200  # fewer are written before a new process is ready
MOST_ORDERS = 120
MOST_FAILURES = 40  # a kind is given up after this many variants in a row that cannot be carried
# A number such as 0.125, rounded to 0.13, lies exactly on the limit. It must be inside.
MARGIN = 1.001
# Many learners type a space or a comma between letters, whatever the question says.
SEPARATORS = "", " ", ",", ", "
HOW_TO_TYPE = (
    "Type decimals, and not fractions, roots or percentages. Give whole numbers exactly, and "
    "other numbers to at least three significant digits."
)


class CannotCarry(Exception):
    """A platform could not mark this variant fairly. The message says why."""


@dataclass(frozen=True)
class Item:
    """What every item has. `text` and `solution` are Markdown."""

    text: str
    picture: Picture | None
    solution: str
    marks: int


@dataclass(frozen=True)
class Option:
    text: str
    is_right: bool
    feedback: str


@dataclass(frozen=True)
class MultipleChoice(Item):
    options: list[Option]


@dataclass(frozen=True)
class ShortAnswer(Item):
    accepted: list[str]


@dataclass(frozen=True)
class Boxes:
    """One part of a calculation. Its answer and its slips follow its convention."""

    part: Part
    convention: str
    answer: Floats
    tolerance: Floats
    slips: dict[str, Floats]
    marks: int

    def accepts(self, values: Floats) -> NDArray[np.bool]:
        """Say for each entry whether its box would mark that value as right."""
        return np.abs(values - self.answer) <= self.tolerance

    def open_places(self) -> list[Place]:
        """Return the entries that the convention leaves for the student to find."""
        is_open = np.ones(as_columns(self.answer).shape, dtype=bool)
        if self.part.freedom in ("scale", "basis"):
            first_rows = np.argmax(as_columns(self.answer) != 0, axis=0)
            is_open = np.arange(len(is_open))[:, None] > first_rows
            if self.part.freedom == "basis":
                is_open[first_rows] = False
        is_open = is_open.reshape(self.answer.shape)
        return [place for place in np.ndindex(self.answer.shape) if is_open[place]]


@dataclass(frozen=True)
class Numbers(Item):
    parts: list[Boxes]


@dataclass(frozen=True)
class Export:
    """A file for a platform, with what it holds."""

    content: bytes
    counts: dict[Kind, int]  # how many variants each kind has in the file
    left_out: dict[Kind, str]  # the reason for each kind that is not in the file


def written_variants(
    kinds: list[Kind], count: int, seed: int, write: Callable[[Item, str], Written]
) -> tuple[dict[Kind, list[Written]], dict[Kind, str]]:
    """Call `write` with up to `count` items of each kind, and with the name of each item.

    Return the results for each kind, and the reason for each kind that has none.
    """
    if all(map(is_in_kit, kinds)):  # another process can find these by their names
        work = partial(_written_by_name, count, seed, write)
        names = [kind.name for kind in kinds]
        results = map_on_cores(work, names, len(kinds) * count // VARIANTS_FOR_A_PROCESS)
    else:
        results = (_written_or_reason(count, seed, write, kind) for kind in kinds)

    written = {}
    left_out = {}
    for kind, result in zip(kinds, results, strict=True):
        if isinstance(result, str):
            left_out[kind] = result
        else:
            written[kind] = result
    return written, left_out


def _written_by_name(
    count: int, seed: int, write: Callable[[Item, str], Written], name: str
) -> list[Written] | str:
    return _written_or_reason(count, seed, write, find_kind(name))


def _written_or_reason(
    count: int, seed: int, write: Callable[[Item, str], Written], kind: Kind
) -> list[Written] | str:
    written: list[Written] = []
    failures: list[CannotCarry] = []
    for variant in different_variants(kind, seed):
        try:
            written.append(write(item_of(variant), f"{kind.title}, variant {len(written) + 1}"))
        except CannotCarry as reason:
            failures.append(reason)
        else:
            failures.clear()
        if len(written) == count or len(failures) == MOST_FAILURES:
            break
    return written or str(failures[0])


def item_of(variant: Variant) -> Item:
    """Return the item for a variant, or raise `CannotCarry`."""
    question = variant.question
    text = wording.statement(variant)
    if isinstance(question, TrueOrFalse):
        text = f"True or false? Choose the answer with the right reason.\n\n{text}"
    solution = full_solution(question)
    if isinstance(question, Calculation):
        parts = list(map(_boxes, question.parts, question.part_marks))
        solution += "".join(_conventional_answer(boxes) for boxes in parts)
        return Numbers(text, question.picture, solution, question.marks, parts)
    if isinstance(question, Proof):
        text += _offered_lines(question, variant)
        accepted = _typed_orders(question, variant)
        return ShortAnswer(text, question.picture, solution, question.marks, accepted)
    options = _options(variant)
    return MultipleChoice(text, question.picture, solution, question.marks, options)


def _boxes(part: Part, marks: int) -> Boxes:
    convention = part.convention
    if part.freedom == "sign" and part.values.ndim == 0:
        convention = "Give its absolute value."
    slips = {message: canonical_form(slip, part.freedom) for message, slip in part.slips.items()}
    tolerance = MARGIN * tolerances(part.canonical) + part.leeway
    boxes = Boxes(part, convention, part.canonical, tolerance, slips, marks)
    if any(boxes.accepts(slip).all() for slip in slips.values()):
        raise CannotCarry("a known slip would be marked as right")
    return boxes


def _conventional_answer(boxes: Boxes) -> str:
    """Return a line for the solution, if the convention has changed the answer that it shows."""
    if np.allclose(boxes.answer, boxes.part.values):
        return ""
    answer = wording.decimals(boxes.answer)
    return f"\n\n{boxes.part.label}, in the form that this quiz asks for: {answer}"


def _offered_lines(proof: Proof, variant: Variant) -> str:
    lines = [f"**({letter})** {line}" for line, letter in wording.letters(variant).items()]
    task = f"{wording.proof_task(proof)} Type their letters, with nothing between them."
    return "\n\n".join(["", task, *lines])


def _typed_orders(proof: Proof, variant: Variant) -> list[str]:
    orders = wording.valid_orders(proof, wording.letters(variant))
    if len(orders) > MOST_ORDERS:
        raise CannotCarry(f"its lines have more than {MOST_ORDERS} valid orders")
    typed = [separator.join(order) for separator in SEPARATORS for order in orders]
    return list(dict.fromkeys(typed))


def _options(variant: Variant) -> list[Option]:
    question = variant.question
    if isinstance(question, Choice):
        return [
            Option(option, option == question.right, question.wrong.get(option, ""))
            for option in variant.options
        ]
    if isinstance(question, FaultyLine):
        return [
            Option(
                f"Line {number}",
                number == question.faulty_number,
                question.slips.get(line.strip(), ""),
            )
            for number, line in enumerate(question.lines, start=1)
        ]
    raise CannotCarry("it has none of the five forms of question")
