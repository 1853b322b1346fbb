"""The notebook "Eigenfaces in an hour" stands without the kit, and so does its program."""

import ast
import os
import re
import subprocess
import sys

import pytest
from PIL import ExifTags, Image
from playwright.sync_api import expect

import eigenkit as ek
from eigenkit.files.paths import NOTEBOOKS
from eigenkit_tools.course import copies
from tests.support import browsing
from tests.support.running import code_cells, prose

NOTEBOOK = copies.read(copies.ONE_HOUR)
FIRST_CELL = code_cells(NOTEBOOK)[0].source
PROGRAM = code_cells(NOTEBOOK)[-1].source
WITH_SCIKIT_LEARN = re.search(r"(?s)```python\n(.*?)```", prose(NOTEBOOK)[-1])[1]
WITHOUT_THE_KIT = "import sys\nsys.modules['eigenkit'] = None\n"


def run(code, folder):
    command = [sys.executable, "-c", code]
    environment = os.environ | {"MPLBACKEND": "agg"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


def test_it_imports_only_four_libraries():
    code = "\n".join(cell.source for cell in code_cells(NOTEBOOK))
    imported = set()
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            imported.add((getattr(node, "module", None) or node.names[0].name).partition(".")[0])
    assert imported - sys.stdlib_module_names == {"numpy", "matplotlib", "PIL", "ipywidgets"}


def test_it_finds_the_faces_from_any_folder(tmp_path):
    found = run(FIRST_CELL + "\nprint(ascii(str(folder)))", tmp_path)
    assert found.stdout.strip() == ascii(str(ek.DATA / "orl"))


def test_it_finds_the_faces_in_a_clone_where_the_kit_is_not_installed():
    found = run(WITHOUT_THE_KIT + FIRST_CELL + "\nprint(len(list(folder.glob('s*'))))", NOTEBOOKS)
    assert found.stdout.strip() == "40"


@pytest.mark.slow
def test_each_slider_works_at_both_ends(tmp_path):
    at_both_ends = """
def interact(function, **ranges):
    for name, (low, high, *_) in ranges.items():
        function(**{name: low})
        function(**{name: high})
        plt.close("all")
        print("moved", name)
"""
    rest = [cell.source for cell in code_cells(NOTEBOOK)[1:]]
    result = run("\n".join([FIRST_CELL, at_both_ends, *rest]), tmp_path)
    assert result.returncode == 0, result.stderr
    assert result.stdout.count("moved") == 7


@pytest.fixture
def own_photos(tmp_path, faces):
    """JPEGs as phones leave them: in colour, of several sizes, some sideways, with stray files."""
    for number, (image, person) in enumerate(zip(faces.images[:60], faces.labels)):
        folder = tmp_path / "my-photos" / person
        folder.mkdir(parents=True, exist_ok=True)
        scale = 2 + number % 3
        photo = Image.fromarray(image).convert("RGB").resize((92 * scale, 112 * scale))
        exif = Image.Exif()
        if number % 10 > 6:
            photo = photo.rotate(90, expand=True)
            exif[ExifTags.Base.Orientation] = 6
        photo.save(folder / f"IMG_{number}.JPG", exif=exif)
        (folder / f"._IMG_{number}.JPG").write_bytes(b"made by macOS")
        (folder / "Thumbs.db").write_bytes(b"made by Windows")
    (tmp_path / "my-photos" / "notes.txt").write_text("six friends")
    return tmp_path


def on_own_photos():
    return WITHOUT_THE_KIT + PROGRAM.replace("= split(folder)", '= split("my-photos")')


def test_the_program_and_scikit_learn_give_the_kits_names_for_own_jpegs(own_photos, faces):
    report = "\nprint(*guesses)\nprint(*model.predict(X_new.T))"
    result = run(f"{on_own_photos()}\n{WITH_SCIKIT_LEARN}{report}", own_photos)
    assert result.returncode == 0, result.stderr
    *_, by_program, by_library = result.stdout.splitlines()
    train, test = faces[:60].split(5)
    by_kit = [matches[0].label for matches in ek.fit(train).similar(test, count=1)]
    assert by_program.split() == by_kit
    assert by_library == by_program


def test_the_program_names_a_folder_that_has_too_few_photos(own_photos):
    (own_photos / "my-photos" / "Zoe").mkdir()
    assert "Zoe needs at least two" in run(on_own_photos(), own_photos).stderr


def test_the_program_names_a_wrong_path_and_a_damaged_photo(own_photos):
    assert "people's folders in" in run(on_own_photos(), own_photos / "my-photos").stderr
    photo = own_photos / "my-photos" / "s1" / "IMG_3.JPG"
    photo.write_bytes(photo.read_bytes()[:1000])
    assert "IMG_3.JPG cannot be read" in run(on_own_photos(), own_photos).stderr


@pytest.mark.slow
@pytest.mark.skipif(not browsing.CHROMIUM, reason="no Chromium or Chrome on the PATH")
def test_a_drag_changes_each_picture_in_jupyterlab(tmp_path):
    with browsing.serving(tmp_path, "lab", "course") as address, browsing.browser_page() as page:
        browsing.enter_lab(page, address.replace(copies.FIRST_LESSON, copies.ONE_HOUR))
        browsing.run_all(page)
        panels = page.locator(f"{browsing.PANEL} .widget-interact")
        expect(panels).to_have_count(4)
        for panel in panels.all():
            before = panel.locator("img").get_attribute("src")
            track = panel.locator(".noUi-base").first
            middle = {"x": track.bounding_box()["width"] / 2, "y": 1}
            panel.locator(".noUi-handle").first.drag_to(track, target_position=middle, force=True)
            expect(panel.locator("img")).not_to_have_attribute("src", before)
