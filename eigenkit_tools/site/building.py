"""The steps of a build, in order."""

import shutil
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

from eigenkit.files.paths import DATA
from eigenkit_tools.course.cores import usable_cores
from eigenkit_tools.course.guard import Guard
from eigenkit_tools.course.solutions import remove_solutions_from_outputs
from eigenkit_tools.site import (
    browser_python,
    bundled_data,
    front_page,
    live,
    output_folder,
    pages,
    practice,
    reading_edition,
    running,
    typesetting,
)
from eigenkit_tools.site.cache import Cache
from eigenkit_tools.site.chapters import Chapter

MOST_KERNELS = 4  # each can need 500 MB


def build(
    out: Path,
    course: list[Chapter],
    guard: Guard,
    pyodide: Path | None,
    report: Callable[[str], None],
) -> list[str]:
    """Write the site, and return the names of the other files that its folder holds.

    A build that fails leaves the folder as it was.
    """
    output_folder.check(out)
    bundled_data.bundled_files()  # it refuses a foreign file now, and not after several minutes
    with tempfile.TemporaryDirectory() as temporary:
        site = Path(temporary, "site")
        site.mkdir()
        cache = Cache.outside(out, Path(temporary))
        browser_python.write(site, pyodide, cache, report)  # first, as it may refuse the archive
        _run_notebooks(course, guard, cache, report)
        report("Building the live course")
        live.write(site, course)
        report("Writing the pages")
        write_pages(site, course, cache)
        return output_folder.deliver(site, out)


def _run_notebooks(
    course: list[Chapter], guard: Guard, cache: Cache, report: Callable[[str], None]
) -> None:
    """Run them side by side. Each waits for a process of its own, so threads are enough."""

    def run(number: int, chapter: Chapter) -> None:
        news = f"Running {chapter.name} and drawing its sliders ({number} of {len(course)})"
        running.run_unless_cached(chapter, guard, cache, partial(report, news))
        if "handout" in chapter.notebook.metadata.get("eigenkit", {}):
            remove_solutions_from_outputs(chapter.notebook)

    with ThreadPoolExecutor(min(usable_cores(), MOST_KERNELS)) as pool:
        list(pool.map(run, count(1), course))


def write_pages(site: Path, course: list[Chapter], cache: Cache | None = None) -> None:
    shutil.copytree(pages.ASSETS, site / "assets")
    reading_edition.write(site, course)
    front_page.write(site, course)
    practice.write(site, course, cache)
    credits = typesetting.markdown((DATA / "README.md").read_text("utf-8"), typesetting.only_web)
    pages.write_page(site / "credits.html", "credits.html", credits=credits)
    (site / ".nojekyll").touch()  # or GitHub Pages would drop names that start with _
