"""Measure the website's sizes and waits, beside an earlier release's and beside JupyterLab's.

python -m benchmarks.website SITE [--before SITE] [--only PART ...] [--lessons 08 09 ...]
python -m benchmarks.website SITE --only build --pyodide ARCHIVE [--before-code FOLDER]

SITE is a folder that `eigenkit site --pyodide` wrote. FOLDER is a checkout of an earlier release.
"""

import argparse
import gzip
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

import nbformat
from playwright.sync_api import Browser, Locator, Page

from benchmarks.measuring import compare
from benchmarks.sliding import INTERACT, OURS, SET_UP, WATCH
from eigenkit_tools.course import copies
from tests.site import live_course, visiting
from tests.support import browsing

PARTS = "sizes", "waits", "lessons", "sliders"
NEXT_LESSON = "01-a-face-is-a-vector.ipynb"
VISITS = 3
RUN_TO_FIRST_PICTURE = """async () => {
    const notebook = jupyterapp.shell.currentWidget.content;
    const cell = notebook.widgets.find(({ model }) =>
        model.toJSON().outputs?.some(output => output.data?.["image/png"]));
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    await jupyterapp.commands.execute("notebook:run-all-above");
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    await jupyterapp.commands.execute("notebook:run-cell");
    if (!cell.model.toJSON().outputs.some(output => output.data?.["image/png"])) {
        throw new Error("The cell drew no picture.");
    }
}"""
SLIDER_STEPS = 21


@contextmanager
def local_lab(browser: Browser) -> Iterator[Page]:
    """Yield a page that shows a new copy of the course in `eigenkit lab`."""
    with (
        tempfile.TemporaryDirectory() as folder,
        browsing.serving(Path(folder), "lab", "course") as address,
        browser.new_context(viewport={"width": 1280, "height": 720}) as context,
    ):
        context.set_default_timeout(180_000)
        page = context.new_page()
        browsing.enter_lab(page, address.replace("localhost", "127.0.0.1"))
        yield page


def megabytes(files: list[Path]) -> str:
    contents = [file.read_bytes() for file in set(files)]
    plain = sum(len(content) for content in contents)
    compressed = sum(len(gzip.compress(content)) for content in contents)
    return f"{plain / 1e6:.2f} MB ({compressed / 1e6:.2f} gzipped)"


def seconds_for(job: Callable[[], None]) -> float:
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def print_sizes(browser: Browser, server: visiting.Server, site: Path) -> None:
    """Print how much a browser downloads for each page."""
    print(f"The whole site: {megabytes([path for path in site.rglob('*') if path.is_file()])}")
    for path in [site / "index.html", *sorted(site.glob("read/[0-9]*.html"))]:
        with visiting.visitor(browser, server) as page:
            server.sent.clear()
            page.goto(server.address + path.relative_to(site).as_posix())
            at_first = megabytes(server.sent)
            for slider in page.get_by_role("slider").all():
                slider.focus()
            page.wait_for_timeout(2000)
            print(f"{path.name}: {at_first}; with every frame, {megabytes(server.sent)}")


def first_picture(page: Page, open_lesson: Callable[[], None]) -> float:
    """Return the time to open a lesson and run it as far as its first picture, with no pause."""
    start = time.perf_counter()
    open_lesson()
    page.evaluate(RUN_TO_FIRST_PICTURE)
    return time.perf_counter() - start


def one_visit(browser: Browser, server: visiting.Server) -> dict[str, float]:
    """Open the first lesson with an empty cache, and then the next one in two ways."""
    with visiting.visitor(browser, server) as page:
        server.sent.clear()
        load = partial(live_course.open_with_python, page, server)
        found = {"First picture, s": first_picture(page, partial(load, copies.FIRST_LESSON))}
        browsing.run_all(page)
        sent = sum(file.stat().st_size for file in server.sent)
        found["Download to the end of the first lesson, MB"] = sent / 1e6
        follow_link = partial(browsing.open_notebook, page, NEXT_LESSON)
        found["Next lesson, by its link, s"] = first_picture(page, follow_link)
        page.goto("about:blank")
        page.wait_for_timeout(1000)  # the browser stops the two kernels
        third = "02-the-mean-face.ipynb"
        found["Another lesson, in a new page, s"] = first_picture(page, partial(load, third))
    return found


def print_waits(browser: Browser, servers: dict[str, visiting.Server], count: int) -> None:
    visits: dict[str, list[dict[str, float]]] = {version: [] for version in servers}
    for _ in range(count):  # the versions take turns, so that a busy moment slows both
        for version, server in servers.items():
            visits[version].append(one_visit(browser, server))
    for wait in visits["now"][0]:
        medians = {
            version: statistics.median(visit[wait] for visit in made)
            for version, made in visits.items()
        }
        print_row(wait, medians)


def print_row(title: str, values: dict[str, float]) -> None:
    row = "; ".join(f"{version} {value:.1f}" for version, value in values.items())
    if "before" in values:
        row += f"; ratio {values['now'] / values['before']:.2f}"
    print(f"{title}: {row}", flush=True)


def print_lesson_times(
    browser: Browser,
    servers: dict[str, visiting.Server],
    sites: dict[str, Path],
    names: list[str],
    count: int,
) -> None:
    """Print how long Run All takes in each lesson, from the moment when its Python has started."""
    for name in names:
        times = defaultdict(list)
        for version, server in [*servers.items()] * count:
            if (sites[version] / "files" / name).exists():
                with visiting.visitor(browser, server) as page:
                    live_course.open_with_python(page, server, name)
                    times[version].append(seconds_for(partial(browsing.run_all, page)))
        medians = {version: statistics.median(taken) for version, taken in times.items()}
        print_row(f"Run All in {name}, s", medians)


def print_build_times(archive: Path, names: list[str], before: Path | None) -> None:
    """Time a first `eigenkit site`, and another after a change to the code of each lesson."""
    with tempfile.TemporaryDirectory() as temporary:
        mine = shutil.copytree(copies.NOTEBOOKS, Path(temporary, "notebooks"))

        def build(code: Path, out: str, *options: str | Path) -> None:
            command = [sys.executable, "-m", "eigenkit", "site", Path(temporary, out), *options]
            command += ["--pyodide", archive.resolve()]
            settings = {"PYTHONPATH": str(code.resolve()), "EIGENKIT_CACHE": f"{temporary}/cache"}
            environment = os.environ | settings
            subprocess.run(command, cwd=code, env=environment, check=True, capture_output=True)

        build_now = partial(build, copies.NOTEBOOKS.parent, "now", "--from", mine)
        first = {"now": seconds_for(build_now)}
        if before:
            first["before"] = seconds_for(partial(build, before, "before"))
        print_row("The first build, s", first)
        for name in names:
            notebook = nbformat.read(mine / name, 4)
            cell = next(cell for cell in notebook.cells if cell.cell_type == "code")
            cell.source = f"# Changed at {time.time()}\n{cell.source}"
            nbformat.write(notebook, mine / name)
            print_row(f"After a change to {name}, s", {"now": seconds_for(build_now)})


def print_slider_times(browser: Browser, server: visiting.Server) -> None:
    """Print how long one step of the reconstruction panel takes, in four versions of it."""
    with (
        local_lab(browser) as ours,
        local_lab(browser) as interact,
        visiting.visitor(browser, server) as live,
        visiting.visitor(browser, server) as reading,
    ):
        live_course.open_with_python(live, server, copies.FIRST_LESSON)
        reading.goto(f"{server.address}read/06-reconstruction.html")
        handles = {
            "local": show_slider(ours, OURS),
            "interact": show_slider(interact, INTERACT),
            "live": show_slider(live, OURS),
            "reading": reading.get_by_role("slider").first,
        }
        for handle in handles.values():
            handle.page.evaluate(WATCH)
        times: dict[str, list[float]] = {name: [] for name in handles}
        # The versions take turns, so that a busy moment slows all of them equally.
        for _ in range(SLIDER_STEPS):
            for name, handle in handles.items():
                times[name].append(seconds_for_step(handle))

    median = {name: statistics.median(steps) for name, steps in times.items()}
    compare("A step in the reading edition", median["reading"], "interact", median["interact"])
    ratio = median["live"] / median["local"]
    print(f"A live step: {median['live']:.3g} s; local {median['local']:.3g} s; ratio {ratio:.2f}")


def show_slider(page: Page, code: str) -> Locator:
    """Replace the open notebook by one cell, run it, and return the handle of its slider."""
    model = f"{live_course.NOTEBOOK}.model"
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(SET_UP + code)])
    notebook.metadata = page.evaluate(f"{model}.metadata")
    page.evaluate(f"text => {model}.fromString(text)", json.dumps(notebook))
    browsing.run_all(page)
    return page.locator(".noUi-handle")


def seconds_for_step(handle: Locator) -> float:
    """Return the time from a key press to the frame that shows the new picture."""
    handle.focus()
    handle.page.wait_for_timeout(300)
    handle.page.evaluate("pictures = []")
    handle.press("ArrowRight")
    handle.page.wait_for_timeout(500)
    handle.page.wait_for_function("pictures.length")
    return float(handle.page.evaluate("pictures[0] - acted")) / 1000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("site", type=Path)
    parser.add_argument("--before", type=Path, help="a site that an earlier release built")
    parser.add_argument("--only", nargs="+", choices=[*PARTS, "build"], default=PARTS)
    parser.add_argument("--lessons", nargs="+", default=["0", "1"], help="how their names start")
    parser.add_argument("--visits", type=int, default=VISITS)
    parser.add_argument("--pyodide", type=Path, help="Pyodide's archive, for the build")
    parser.add_argument("--before-code", type=Path, help="an earlier release, for the build")
    args = parser.parse_args()
    lessons = [name for name in copies.notebook_names() if name.startswith(tuple(args.lessons))]
    if "build" in args.only:
        if args.pyodide is None:
            parser.error("the build needs --pyodide")
        print_build_times(args.pyodide, lessons, args.before_code)

    sites = {"now": args.site}
    if args.before:
        sites["before"] = args.before
    with ExitStack() as stack:
        servers = {name: stack.enter_context(visiting.serving(sites[name])) for name in sites}
        browser = stack.enter_context(visiting.chromium())
        if "sizes" in args.only:
            print_sizes(browser, servers["now"], args.site)
        if "waits" in args.only:
            print_waits(browser, servers, args.visits)
        if "lessons" in args.only:
            print_lesson_times(browser, servers, sites, lessons, args.visits)
        if "sliders" in args.only:
            print_slider_times(browser, servers["now"])


if __name__ == "__main__":
    main()
