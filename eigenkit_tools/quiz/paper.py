"""Write an exam to print, and its worked solutions. Both work offline, and need no script."""

import math
import zlib
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from importlib.resources import files
from itertools import cycle, islice
from string import ascii_lowercase

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from eigenkit.errors import counted
from eigenkit.notebook.markdown import inline_html, to_html
from eigenkit.practice import Calculation, Choice, Picture
from eigenkit.practice.kinds import Kind, Variant
from eigenkit.practice.questions import Question
from eigenkit_tools.quiz import scheme, wording
from eigenkit_tools.quiz.choosing import different_variants
from eigenkit_tools.quiz.markup import image
from eigenkit_tools.quiz.selection import is_written, time_for

MOST_TRIES = 1000
FONT = files("eigenkit_tools") / "site/assets/maths.woff2"


@dataclass(frozen=True)
class Paper:
    """One version of an exam."""

    variants: list[Variant]
    minutes: int

    @property
    def marks(self) -> int:
        return sum(map(scheme.marks, self.variants))

    @property
    def code(self) -> str:
        """Four characters that match a paper to its solutions, and do not reveal its seed."""
        identity = [(variant.kind.name, variant.seed) for variant in self.variants]
        return f"{zlib.crc32(repr(identity).encode()) % 16**4:04X}"


def make_papers(kinds: list[Kind], count: int, seed: int, minutes: int | None) -> list[Paper]:
    """Return papers with the same kinds, marks and time, but with other numbers."""
    columns = [list(islice(cycle(_equal_variants(kind, seed)), count)) for kind in kinds]
    needed = sum(time_for(variants[0].question, on_paper=True) for variants in columns)
    allowed = 5 * math.ceil(round(needed, 1) / 5)
    if minutes is not None:
        allowed = min(allowed, minutes)
    return [Paper(list(variants), allowed) for variants in zip(*columns)]


def _equal_variants(kind: Kind, seed: int) -> Iterator[Variant]:
    """Yield the variants that have the marks and minutes of the first. Some proofs are longer."""
    variants = different_variants(kind, seed)
    first = next(variants)
    yield first
    size = first.question.marks, first.question.minutes
    for variant in islice(variants, MOST_TRIES):
        if (variant.question.marks, variant.question.minutes) == size:
            yield variant


def exam_page(paper: Paper, title: str, calculators: bool) -> bytes:
    """Return one paper. A browser cannot start a new sheet, or a new count, inside a file."""
    template = _TEMPLATES.get_template("exam.html")
    return template.render(papers=[paper], title=title, calculators=calculators).encode()


def solutions_page(papers: list[Paper], title: str, seed: int) -> bytes:
    template = _TEMPLATES.get_template("solutions.html")
    return template.render(papers=papers, title=title, seed=seed).encode()


def _has_options(question: Question) -> bool:
    return isinstance(question, Choice) and not is_written(question)


@lru_cache(maxsize=500)  # each is on a paper, and again among its solutions
def _picture(picture: Picture) -> Markup:
    return Markup(image(picture, f"data:image/png;base64,{b64encode(picture.png()).decode()}"))


_TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_TEMPLATES.filters |= {
    "block": lambda markdown: Markup(to_html(markdown)),
    "inline": lambda markdown: Markup(inline_html(markdown)),
    "picture": _picture,
    "counted": counted,
}
_TEMPLATES.globals |= {
    "font": b64encode(FONT.read_bytes()).decode(),
    "wording": wording,
    "scheme": scheme,
    "has_options": _has_options,
    "is_calculation": lambda question: isinstance(question, Calculation),
    "PART_LETTERS": ascii_lowercase,
}
