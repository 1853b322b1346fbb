"""The lessons and their sliders, in the kernel and in Chromium."""

import statistics
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path
from urllib.parse import urlsplit

import nbformat
from ipywidgets import FloatSlider, IntSlider
from playwright.sync_api import Locator, Page

import eigenkit as ek
from benchmarks.measuring import compare, seconds
from benchmarks.slow_link import slow_link
from eigenkit_tools.course import copies
from eigenkit_tools.site.running import QuietClient
from tests.support import browsing, hosts
from tests.support.running import panels_of

SET_UP = """
import ipywidgets, matplotlib.pyplot as plt, eigenkit as ek
train, test = ek.load_faces().split(5)
model = ek.fit(train)
"""
OURS = "ek.widgets.reconstruction(model, test[:1])"
INTERACT = """
@ipywidgets.interact(k=ipywidgets.IntSlider(20, max=model.k))
def draw(k):
    rebuilt = model.reconstruct(test[0], k)
    _, axes = plt.subplots(1, 4, figsize=(8.6, 2.9))
    for ax, image, title in zip(axes, [test[0], rebuilt, test[0] - rebuilt], ["photo", k, "rest"]):
        ax.imshow(image, cmap="gray")
        ax.set(title=title, xticks=[], yticks=[])
    axes[3].stairs(model.project(test[0])[:k])
    axes[3].set(xlabel="eigenface", ylabel="weight", xlim=(0, model.k))
    plt.show()
"""
# No slider can be quicker than this one, which only swaps two tiny pictures that are ready.
NO_DRAWING = """
import io, PIL.Image
files = [io.BytesIO(), io.BytesIO()]
for level, file in enumerate(files):
    PIL.Image.new("L", (8, 8), level).save(file, "PNG")
image = ipywidgets.Image(value=files[0].getvalue())
k = ipywidgets.IntSlider(20, max=199)
k.observe(lambda change: setattr(image, "value", files[change.new % 2].getvalue()), "value")
ipywidgets.VBox([k, image])
"""
SLIDERS = {"eigenkit": OURS, "interact": INTERACT, "no drawing": NO_DRAWING}
STEPS = 25
# Each message that the page sends to the kernel starts a round trip.
COUNT_MESSAGES = """() => {
    window.sent = 0;
    const { kernel } = jupyterapp.shell.currentWidget.sessionContext.session;
    kernel.anyMessage.connect((_, { direction }) => { sent += direction == "send" });
}"""
# Notes the time of each key press or mouse release, and of each picture that then arrives.
WATCH = """() => {
    window.pictures = [];
    for (const kind of ["keydown", "mouseup"])
        document.addEventListener(kind, () => { window.acted = performance.now() }, true);
    document.addEventListener("load", event => {
        if (event.target.tagName == "IMG")
            requestAnimationFrame(() => window.pictures.push(performance.now()));
    }, true);
}"""


def run_all() -> None:
    for name in copies.notebook_names():
        with tempfile.TemporaryDirectory() as folder:
            client = QuietClient(copies.read(name))
            (taken,) = seconds(partial(client.execute, cwd=folder), repeats=1)
        print(f"Run All, with the kernel's start, {name}: {taken:.1f} s")


def drawing() -> None:
    print("As shares of a full matplotlib redraw:")
    for name in copies.notebook_names():
        for panel in panels_of(name):
            for label, control in panel.controls.items():
                if hasattr(control, "max"):
                    step, drawn, redraw = _times(panel, control)
                    work = f"{name[:12]} {panel.description[:24]} {label}"
                    print(f"{work}: draws in {drawn / redraw:.0%}, steps in {step / redraw:.0%}")


def _times(panel: ek.Panel, slider: IntSlider | FloatSlider) -> list[float]:
    """Of a whole step with its maths, of its drawing and encoding, and of matplotlib's PNG."""
    start = slider.value
    kind = type(start)
    values = cycle(kind(slider.min + share * (slider.max - slider.min)) for share in (0.3, 0.7))
    with tempfile.TemporaryFile() as sink:
        times = seconds(
            lambda: setattr(slider, "value", next(values)),
            lambda: panel.send_picture([]),
            lambda: panel.figure.savefig(sink, format="png"),
            repeats=15,
            rest=0,
        )
    slider.value = start
    return times


@contextmanager
def _in_jupyterlab(is_plain: bool = False, is_far: bool = False) -> Iterator[tuple[Page, Path]]:
    """Yield a page that shows JupyterLab, and the folder of its notebooks.

    A plain server has only ipywidgets. A far one is reached through a slow link.
    """
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        if is_plain:
            server = hosts.program("plain", "jupyter-lab")
            hosts.write_lesson(folder, copies.FIRST_LESSON)
            address_of = stack.enter_context(
                hosts.serving(server, folder, "--expose-app-in-browser")
            )
            address = address_of(f"lab/tree/{copies.FIRST_LESSON}")
        else:
            address = stack.enter_context(browsing.serving(folder, "lab", "course"))
            folder /= "course"
        if is_far:
            port = urlsplit(address).port
            address = address.replace(f":{port}/", f":{stack.enter_context(slow_link(port))}/")
        page = stack.enter_context(browsing.browser_page())
        browsing.enter_lab(page, address)
        page.evaluate(WATCH)
        yield page, folder


def stepping(is_far: bool = False) -> None:
    """Time a step and a drag, with and without anywidget. It needs EIGENKIT_HOSTS."""
    for is_plain in False, True:
        print("A server with only ipywidgets:" if is_plain else "The kit's own server:")
        with _in_jupyterlab(is_plain, is_far) as (page, course):
            ours, interact, no_drawing = _steps(page, course)
        compare("key press to new picture", ours, "interact", interact)
        compare("the same with no drawing", no_drawing, "interact", interact)


def _steps(page: Page, course: Path) -> list[float]:
    """Return each slider's median step. Print its messages, and what is left after a drag."""
    cells = [nbformat.v4.new_code_cell(code) for code in (SET_UP, *SLIDERS.values())]
    hosts.write_lesson(course, "sliders.ipynb", cells)
    handles = dict(zip(SLIDERS, _sliders(page, "sliders.ipynb"), strict=True))
    page.evaluate(COUNT_MESSAGES)
    delays = defaultdict(list)
    sent = Counter()
    for _ in range(STEPS):  # the sliders take turns, so that a busy moment slows all of them
        for name, handle in handles.items():
            handle.evaluate("handle => handle.scrollIntoView({ block: 'center' })")
            handle.focus()
            page.wait_for_timeout(200)
            page.evaluate("sent = 0")
            delays[name].append(_delay(page, handle))
            sent[name] += page.evaluate("sent")
    for name, handle in handles.items():
        lag = _lag_after_drag(page, handle)
        late = page.evaluate("pictures.filter(time => time > acted).length")
        print(f"  {name}: {sent[name] / STEPS:g} messages to Python for each step")
        print(f"  {name}: {late} pictures after a drag, the last {lag:.2f} s late")
    return [statistics.median(times) for times in delays.values()]


def dragging() -> None:
    with _in_jupyterlab() as (page, _):
        for name in copies.notebook_names():
            lags = [_lag_after_drag(page, handle) for handle in _sliders(page, name)]
            if lags:
                print(f"last picture after a drag, {name}: at most {max(lags):.2f} s late")


def _sliders(page: Page, name: str) -> list[Locator]:
    browsing.close_notebook(page)
    browsing.open_notebook(page, name)
    browsing.run_all(page)
    page.wait_for_timeout(1500)
    return page.locator(f"{browsing.PANEL} .jp-OutputArea:has(img:visible) .noUi-handle").all()


def _delay(page: Page, handle: Locator) -> float:
    page.evaluate("pictures = []")
    handle.press("ArrowRight")
    page.wait_for_timeout(500)
    page.wait_for_function("pictures.length")
    return float(page.evaluate("pictures[0] - acted")) / 1000


def _lag_after_drag(page: Page, handle: Locator) -> float:
    """Drag along the whole track at 60 moves a second, and back. A backlog would go on drawing."""
    handle.hover()
    track = handle.locator("xpath=ancestor::*[contains(@class, 'noUi-base')]").bounding_box()
    start = handle.bounding_box()
    page.evaluate("pictures = []")
    page.mouse.down()
    for move in range(41):
        page.mouse.move(track["x"] + track["width"] * move / 40, track["y"])
        time.sleep(1 / 60)
    page.mouse.move(start["x"] + start["width"] / 2, track["y"])
    page.mouse.up()
    page.wait_for_function("performance.now() - Math.max(acted, pictures.at(-1)) > 1500")
    return max(0, float(page.evaluate("pictures.at(-1) - acted")) / 1000)
