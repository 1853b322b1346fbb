"""Practice and progress on the reading pages. The variants are made here, during the build."""

import io
import json
import re
from functools import partial
from pathlib import Path

from markupsafe import Markup
from nbformat import NotebookNode
from PIL import Image

from eigenkit.practice import scripts
from eigenkit.practice.course import lessons
from eigenkit.practice.kinds import Kind, Variant, find_kind, lesson_kinds
from eigenkit.practice.page_data import page_data
from eigenkit.practice.widget import METADATA_KEY
from eigenkit_tools.course.cores import map_on_cores
from eigenkit_tools.site import pages
from eigenkit_tools.site.cache import Cache
from eigenkit_tools.site.chapters import Chapter

KINDS_FOR_A_PROCESS = 15  # fewer are written before a new process is ready
MOST_VARIANTS = 30
MOST_VARIANTS_WITH_PICTURES = 8  # each picture takes about as long as a whole kind without one
SCRIPTS = [Path(__file__).parent / name for name in ("browser/backup_file.js", "practice_page.js")]
ONLY_THE_CALL = re.compile(r"ek\.(practice|progress)\([^()]*(\([^()]*\))?[^()]*\)")
BOX = Markup('<div data-practice="{}" data-pagefind-ignore><p class="aside">{}</p></div>')


def placeholder(cell: NotebookNode) -> Markup | None:
    """Return the HTML that replaces a cell with `ek.practice` or `ek.progress`, or else None.

    A teacher's own kinds exist only in the notebook's kernel, so their cells are not replaced.
    """
    if not cell.get("outputs") or not ONLY_THE_CALL.fullmatch(cell.source.strip()):
        return None
    box = cell.outputs[-1].get("metadata", {}).get(METADATA_KEY)
    if box is None:
        return None
    titles = {kind.name: kind.title for kind in lesson_kinds()}
    names = box["kinds"] or []
    if not all(name in titles for name in names):
        return None
    text = box["view"].capitalize()  # it is seen until the script has run
    if names:
        text += ": " + "; ".join(titles[name] for name in names)
    return BOX.format(json.dumps(box), text)


def write(site: Path, course: list[Chapter], cache: Cache | None = None) -> None:
    """Write the script, a file of variants for each kind, and the page of mixed practice."""
    folder = site / "practice"
    folder.mkdir(exist_ok=True)
    published = lessons({chapter.name for chapter in course})
    of_course = [lesson for lesson in published if lesson["is_here"]]
    logic = scripts.joined(*scripts.LOGIC, *scripts.VIEWS)
    page_script = "\n".join(file.read_text("utf-8") for file in SCRIPTS)
    # The braces keep the names away from the page's other scripts.
    script = (
        f'"use strict";\n{{\nconst LESSONS = {json.dumps(of_course)};\n{logic}\n{page_script}}}\n'
    )
    (folder / "practice.js").write_text(script, encoding="utf-8")
    (folder / "practice.css").write_text(scripts.joined("practice.css"), encoding="utf-8")
    pages.write_page(folder / "index.html", "practice.html")

    has_solution = {name: True for lesson in of_course for name in lesson["kinds"]}
    has_solution |= _named_in(course)
    if cache is None:
        _write_kinds(has_solution, site)
    else:
        cache.write("practice", has_solution, site, partial(_write_kinds, has_solution))


def _write_kinds(has_solution: dict[str, bool], site: Path) -> None:
    (site / "practice").mkdir(exist_ok=True)
    write_kind = partial(_write_variants, site, has_solution)
    list(map_on_cores(write_kind, list(has_solution), len(has_solution) // KINDS_FOR_A_PROCESS))


def _named_in(course: list[Chapter]) -> dict[str, bool]:
    """Return each kind that a cell names, and whether all such cells offer its solution."""
    names: dict[str, bool] = {}
    for chapter in course:
        for cell in chapter.notebook.cells:
            if placeholder(cell):
                box = cell.outputs[-1].metadata[METADATA_KEY]
                for name in box["kinds"] or []:
                    names[name] = names.get(name, True) and box.get("solutions", True)
    return names


def _write_variants(site: Path, has_solution: dict[str, bool], name: str) -> None:
    """Write them as a script, because a page that was opened from a disk cannot fetch JSON."""
    store = partial(_store_picture, site)
    different = _different_variants(find_kind(name))
    variants = [page_data(variant, store, has_solution[name]) for variant in different]
    script = f"document.currentScript.variants = {json.dumps(variants)};\n"
    (site / "practice" / f"kind-{name}.js").write_text(script, encoding="utf-8")


def _store_picture(site: Path, png: bytes) -> str:
    return pages.store(site, Image.open(io.BytesIO(png)).convert("RGB")).address


def _different_variants(kind: Kind) -> list[Variant]:
    variants: dict[tuple[str, ...], Variant] = {}
    for seed in range(MOST_VARIANTS):
        variant = kind.variant(seed)
        question = variant.question
        variants.setdefault((question.prompt, question.solution, *variant.options), variant)
        if kind.is_fixed or (question.picture and len(variants) >= MOST_VARIANTS_WITH_PICTURES):
            break
    return list(variants.values())
