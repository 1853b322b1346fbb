"""Lesson 10's recogniser, run on what a learner may have photographed so far."""

import contextlib
import io

import pytest

import eigenkit as ek
from eigenkit_tools.course import copies
from tests.support import making
from tests.support.panels import photograph, send
from tests.support.running import code_cells

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_detector")]


@pytest.fixture
def uploader(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return ek.widgets.uploader("my-photos/friends", by_person=True)


def in_the_oval(person, number):
    return making.snapshot(person, number, zoom=120 / 92, corner=(100, 47), size=(320, 240))


def take_photos(uploader, counts):
    for person, (name, count) in enumerate(counts.items(), start=1):
        uploader.person.value = name
        for number in range(1, count + 1):
            photograph(uploader, in_the_oval(person, number))
            uploader.keep.click()


def run_the_cells_about_friends():
    """Return the cells' variables, and what they print. The panels are tested elsewhere."""
    cells = code_cells(copies.read("10-your-own-faces.ipynb"))
    sources = [cell.source for cell in cells if "friends" in cell.source]
    variables = {"ek": ek}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        for source in sources:
            if "uploader" not in source and "ek.matcher" not in source:
                exec(source, variables)
    return variables, printed.getvalue()


@pytest.mark.parametrize(("counts", "needed"), [({"Amy": 9}, 6), ({"Jan": 5, "Jun": 4}, 3)])
def test_one_or_two_people_are_told_how_many_photos_to_add(uploader, counts, needed):
    take_photos(uploader, counts)
    _, printed = run_the_cells_about_friends()
    assert f"{needed} more photos" in printed


def test_photos_that_still_need_a_frame_do_not_count(uploader):
    take_photos(uploader, {"Amy": 3, "Bob": 3, "Cat": 1})
    send(uploader, {f"{n}.png": making.saved(making.snapshot(3, n)) for n in (2, 3)})
    _, printed = run_the_cells_about_friends()
    assert "2 more photos" in printed


@pytest.mark.parametrize("names", [["Kim", "Kim New", "test", "2022"], ["Gray", "Win", "My"]])
def test_the_typed_name_wins_over_the_files_names(uploader, names):
    for person, name in enumerate(names, start=1):
        uploader.person.value = name
        for number, other_name in enumerate(["amy", "bob", "cat"], start=1):
            photograph(uploader, in_the_oval(person, number))
            send(uploader, {f"{other_name}{person}.jpg": uploader.state.waiting[0].file.read()})
            uploader.keep.click()
    variables, _ = run_the_cells_about_friends()
    assert sorted(variables["friends"].labels) == sorted(3 * names)
