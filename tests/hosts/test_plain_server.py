"""A server with only ipywidgets: no anywidget, and no kit, so nothing removes widget state."""

import json
import subprocess

import nbformat
import pytest
from nbformat.v4 import new_code_cell
from PIL import Image
from playwright.sync_api import expect

from eigenkit.server import PANEL_MARK
from eigenkit_tools.course import copies
from tests.support import browsing, hosts
from tests.support.running import code_cells

pytestmark = hosts.ON_A_HOST

LESSON = "03-covariance.ipynb"
CURE = "ek.widgets.add_extension()"
CELLS = [
    "import eigenkit as ek\nfaces = ek.load_faces(max_images=20)",
    "ek.live(lambda j: faces[j], 'A face of the kit', j=(0, 9))",
    "ek.practice('covariance_by_hand')",
    "ek.practice('exercise_3_2', solutions=False)",
    "ek.progress()",
    "ek.widgets.uploader('photos')",
    "",
    "",
]
PRIVATE = (
    "me = ek.read_image('me.png'); "
    "ek.live(lambda j: {'Amy ' + 'Smith': me * j / 9}, 'Me', j=(1, 9))"
)


@pytest.fixture(scope="module")
def browser():
    with browsing.browser_page() as page:
        yield page.context.browser


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 900})
    page.set_default_timeout(120_000)
    yield page
    page.close()


def serving(name, home):
    hosts.lab_setting(home, "@jupyter-widgets/jupyterlab-manager/plugin", saveState=True)
    return hosts.serving(hosts.program("plain", name), home, "--expose-app-in-browser")


def move_a_slider(panel):
    image = panel.locator("img")
    before = image.get_attribute("src")
    track = panel.locator(".noUi-base").first
    box, handle = track.bounding_box(), panel.locator(".noUi-handle").first.bounding_box()
    share = 0.85 if handle["x"] < box["x"] + box["width"] / 2 else 0.15  # away from the handle
    track.click(position={"x": share * box["width"], "y": 2})
    expect(image).not_to_have_attribute("src", before)
    expect(image).not_to_have_js_property("naturalWidth", 0)


def type_and_run(cell, code):
    cell.locator(".cm-content").click()
    cell.page.keyboard.insert_text(code)
    cell.page.keyboard.press("Control+Enter")


def saved_pictures(page, path):
    """Save, and return the text of each widget's state that holds a JPEG."""
    browsing.command(page, "docmanager:save")
    (widgets,) = nbformat.read(path, 4).metadata.widgets.values()
    assert "Amy Smith" not in path.read_text("utf-8")
    return [text for text in map(json.dumps, widgets.state.values()) if "/9j/" in text]


def assert_no_error_shows(page):
    shown = page.locator(browsing.PANEL).inner_text().lower()
    for words in "javascript error", "model not found", "loading widget":
        assert words not in shown


def test_the_server_has_neither_the_kit_nor_anywidget(tmp_path):
    code = "from importlib.metadata import distributions as d; print(*(p.name for p in d()))"
    command = [hosts.program("plain", "python"), "-c", code]
    installed = subprocess.check_output(command, cwd=tmp_path, text=True).split()
    assert "ipywidgets" in installed
    assert not {"anywidget", "eigenfaces-kit"} & set(installed)


def test_every_panel_of_a_lesson_draws_and_moves(page, tmp_path):
    cells = code_cells(copies.read(LESSON))
    hosts.write_lesson(tmp_path, LESSON)
    with serving("jupyter-lab", tmp_path) as address:
        hosts.run_lesson(page, address(f"lab/tree/{LESSON}"))
        on_page = page.locator(f"{browsing.PANEL} .jp-CodeCell")
        moved = asked = 0
        for number, cell in enumerate(cells):
            output = on_page.nth(number).locator(".jp-OutputArea").first
            if PANEL_MARK in str(cell.outputs) and "attempt" not in cell.source:
                alt = output.locator("img").get_attribute("alt")
                assert len(alt.split()) > 3
                assert alt in cell.outputs[-1].data["text/plain"]
                move_a_slider(output)
                moved += 1
            elif cell.source.startswith("ek.practice"):
                expect(output.locator("summary")).to_be_visible()
                asked += 1
        assert moved >= 2
        assert asked >= 2
        expect(page.get_by_text("To use the mouse on the picture").first).to_be_visible()
        assert_no_error_shows(page)


@pytest.mark.parametrize(
    ("server", "folder"), [("jupyter-lab", "lab/tree"), ("jupyter-notebook", "notebooks")]
)
def test_what_needs_more_says_so_and_the_cure_works(page, tmp_path, server, folder):
    Image.effect_noise((92, 112), 50).save(tmp_path / "me.png")
    path = tmp_path / "mine.ipynb"
    hosts.write_lesson(tmp_path, path.name, list(map(new_code_cell, CELLS)))
    cells = page.locator(f"{browsing.PANEL} .jp-CodeCell")
    _, public, practice, pencil, progress, camera, private, empty = map(cells.nth, range(8))
    with serving(server, tmp_path) as address:
        hosts.run_lesson(page, address(f"{folder}/{path.name}"))
        expect(public.get_by_alt_text("A face of the kit")).to_be_visible()
        move_a_slider(public)
        type_and_run(private, PRIVATE)
        for cell in practice, pencil, progress, camera, private:
            expect(cell.get_by_text(CURE)).to_be_visible()
        expect(public.get_by_text(CURE)).to_have_count(0)
        expect(private.locator("img")).to_have_count(0)
        expect(pencil.locator("math").first).to_be_visible()
        expect(pencil.locator("details")).to_have_count(0)
        answer = practice.locator("details math").first
        expect(answer).to_be_hidden()
        practice.locator("summary").click()
        expect(answer).to_be_visible()
        assert_no_error_shows(page)
        (picture,) = saved_pictures(page, path)
        assert "A face of the kit" in picture

        type_and_run(empty, CURE)
        expect(empty).to_contain_text("The extension is added")
        browsing.command(page, "docmanager:save")
        page.reload()
        expect(private.get_by_alt_text("Me")).to_be_visible()
        move_a_slider(private)
        expect(camera.get_by_role("button", name="Use the camera")).to_be_visible()
        practice.get_by_role("button", name="Show the solution").click()
        expect(progress.locator(".ek-progress")).to_be_visible()
        expect(page.locator(".eigenkit-unscripted:visible")).to_have_count(0)
        expect(public.locator("img")).to_have_class("widget-image")
        assert_no_error_shows(page)
        assert saved_pictures(page, path) == []
