"""What the guard lets through when a notebook is run. Each run starts a kernel."""

import base64
import json
import re
import zipfile

import nbformat
import pytest
from nbclient.output_widget import OutputWidget
from nbformat.v4 import new_code_cell, new_notebook

from eigenkit_tools.commands import main
from eigenkit_tools.course.guard import Guard
from eigenkit_tools.course.picture_metadata import DATA_ADDRESS
from eigenkit_tools.site import running
from eigenkit_tools.site.chapters import chapters_from
from eigenkit_tools.site.panel_frames import FRAMES
from tests.course.test_guard import assert_clean, private_photo
from tests.support import making

NAME = "40-mine.ipynb"


@pytest.fixture
def mine(tmp_path):
    making.folder(tmp_path / "class-photos", {"ann/1.pgm": making.pgm(), "me.jpg": private_photo()})
    return making.folder(tmp_path / "mine", {"data/me.jpg": private_photo(), "other.txt": b""})


def write(mine, *sources):
    cells = [new_code_cell(source, metadata={"tags": ["still"]}) for source in sources]
    nbformat.write(new_notebook(cells=cells), mine / NAME)
    return mine / NAME


def refusal(capsys, mine, command, *options):
    """Return what the command says when it stops."""
    out = mine.parent / "out.html"
    source = ["--from", mine] if command == "site" else ["--notebook", mine / NAME]
    assert main([command, *map(str, [out, *source, *options])]) == 2
    assert not out.exists()
    return capsys.readouterr().err


@pytest.mark.slow
def test_a_site_names_each_outside_file_however_it_was_read(mine, capsys, monkeypatch):
    monkeypatch.setenv("PHOTOS", str(mine.parent / "class-photos"))
    making.folder(mine.parent / "class-photos", {"table.txt": b"1 2", "listed.txt": b"3"})
    with zipfile.ZipFile(mine.parent / "class-photos/all.zip", "w") as archive:
        archive.writestr("a.txt", "a")
    write(
        mine,
        "import os, zipfile, numpy, PIL.Image, eigenkit as ek\nos.chdir(os.environ['PHOTOS'])",
        "ek.load_faces('ann')",
        "PIL.Image.open('me.jpg')",
        "numpy.loadtxt('table.txt'), open('listed.txt').read(), zipfile.ZipFile('all.zip')",
    )
    said = refusal(capsys, mine, "site", "--publish", mine.parent / "class-photos/listed.txt")
    named = set(re.findall(r"\w+\.(?:pgm|jpg|txt|zip)", said))
    assert named == {"1.pgm", "me.jpg", "table.txt", "all.zip"}
    assert "--publish" in said


@pytest.mark.slow
def test_slides_have_the_same_guard_and_it_knows_what_it_cannot_see(mine, capsys):
    write(mine, "import subprocess, sys\ndone = subprocess.run([sys.executable, '-c', ''])")
    assert "--publish subprocess" in refusal(capsys, mine, "slides")
    arguments = [mine / "out.html", "--notebook", mine / NAME, "--publish", "subprocess"]
    assert main(["slides", *map(str, arguments)]) == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("open('other.txt')", "other.txt.*--publish"),
        ("1 / 0", f"{NAME}.*ZeroDivisionError"),
        ("import eigenkit as ek\nprint(ek.DATA / 'orl')", f"{NAME}.*orl"),
    ],
)
def test_a_notebook_that_fails_or_prints_a_path_is_named(mine, capsys, source, cause):
    write(mine, source)
    assert re.search(cause, refusal(capsys, mine, "slides"))


def test_listed_files_are_shown_without_their_metadata_or_widget_state(mine):
    outside = mine.parent / "class-photos/ann"
    file = write(
        mine,
        "import base64, ipywidgets, eigenkit as ek\nfrom IPython.display import HTML, Image",
        "Image('data/me.jpg')",
        "photo = open('data/me.jpg', 'rb').read()\n"
        "HTML(f'<img src=\"data:image/jpeg;base64,{base64.b64encode(photo).decode()}\">')",
        f"face = ek.load_faces({str(outside)!r})[0]\nek.live(lambda k: face / k, k=(1, 2))",
        "ipywidgets.Image(value=photo)",
        "box = ipywidgets.Output()\nwith box:\n    print('In the box')\nprint(box.outputs)",
        "open('written.txt', 'w').close()\nopen('written.txt').close()",
    )
    guard = Guard.allowing([str(mine / "data"), str(outside)])
    (chapter,) = chapters_from({NAME: file}, guard, solutions=True)
    running.run(chapter, guard)
    guard.check_text(NAME, chapter.notebook)
    jpeg, html, panel, widget, box = (cell.outputs[0] for cell in chapter.notebook.cells[1:6])
    assert_clean(base64.b64decode(jpeg.data["image/jpeg"]))
    assert_clean(base64.b64decode(DATA_ADDRESS.findall(html.data["text/html"])[0]))
    assert len(panel.data[FRAMES]["frames"]) == 2
    assert "widget" not in json.dumps([chapter.notebook.metadata, list(widget.data)])
    assert "PRIVATE" not in json.dumps(chapter.notebook)
    assert box.text == "()\n"  # nbclient caught the line, and sent nothing back to the kernel
    assert not (mine / "written.txt").exists()


def test_nbclient_still_makes_output_widgets_in_the_way_that_we_replace():
    opening = {"_model_module": "@jupyter-widgets/output", "_model_name": "OutputModel"}
    message = {"content": {"comm_id": "1", "data": {"state": {**opening, "outputs": []}}}}
    widget = running.QuietClient(new_notebook()).on_comm_open_jupyter_widget(message)
    assert isinstance(widget, OutputWidget)
    widget.sync_state()  # nbclient's own would fail here, as there is no kernel to send to
