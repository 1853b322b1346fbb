"""The front page and the reading edition. Only one notebook is run, to keep these quick."""

import io

import nbformat
import numpy as np
import pytest
from fontTools.ttLib import TTFont
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from PIL import Image

import eigenkit as ek
from eigenkit_tools.course import copies
from eigenkit_tools.course.choosing import choose
from eigenkit_tools.course.guard import Guard
from eigenkit_tools.course.solutions import code_cells
from eigenkit_tools.site import building, pages, running, typesetting
from eigenkit_tools.site.chapters import Chapter, chapters_from
from eigenkit_tools.site.course_map import OTHER_LESSONS, CourseMap
from eigenkit_tools.site.page_parts import NO_ALT_TEXT, plain_picture
from eigenkit_tools.site.panel_frames import MOST_FRAMES
from tests.site import inspecting, visiting

CELLS = [
    new_markdown_cell(
        "# 99 · Bright & <dim>\n\n**Time:** about 5 minutes. See [gone](gone.ipynb)."
    ),
    new_code_cell("import numpy as np, eigenkit as ek\nface = ek.load_faces()[0]"),
    new_code_cell(
        "def lit(level): return np.full((112, 92), 2.0 + level)\n"
        "panel = ek.live(lit, level=(0, 250))\npanel",
        metadata={"tags": ["still"], "alt": "A grey card."},
    ),
    new_code_cell("print('level', panel.controls['level'].value, '<b>')"),
    new_code_cell("ek.live(lambda k: k * face, 'Private.', k=(1, 3))"),
    new_code_cell("ek.live(lambda k: None, 'Unfinished.', True, k=(1, 3))"),
    new_code_cell("print('The answer', 6 * 7)", metadata={"tags": ["reveal"]}),
    new_code_cell(
        "import matplotlib.pyplot as plt\n"
        "from IPython.display import SVG\n"
        "display(ek.show(face))\n"
        "plt.plot([1, 2])\n"
        "plt.show()\n"
        "display(SVG('<svg><circle r=\"9\"/></svg>'))\n"
        "display(ek.live(lit, level=(0, 250)))",
        metadata={"alt": ["A face.", "A line.", "A disc.", "Another card."]},
    ),
]
PAGE = "read/99-made-up.html"


def with_stored_outputs(lessons=None):
    """Chapters with the outputs that are stored in the kit, which is quicker than running them."""
    chapters = chapters_from(choose(lessons).files, Guard(), solutions=True)
    for chapter in chapters:
        if not copies.is_homework(chapter.name, chapter.notebook):
            stored = code_cells(copies.read(chapter.name))
            for cell, original in zip(code_cells(chapter.notebook), stored, strict=True):
                cell.update(outputs=original.outputs, execution_count=original.execution_count)
    return chapters


@pytest.fixture(scope="module")
def chapters():
    made_up = Chapter("99-made-up.ipynb", new_notebook(cells=CELLS))
    made_up.notebook.cells[1].outputs = [nbformat.v4.new_output("stream", text="Stale output")]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("MPLBACKEND", "agg")  # as on many servers
        running.run(made_up, Guard())
    return [*with_stored_outputs("04,07"), made_up]


@pytest.fixture(scope="module")
def site(tmp_path_factory, chapters):
    folder = tmp_path_factory.mktemp("site")
    building.write_pages(folder, chapters)
    return folder


@pytest.fixture(scope="module")
def all_chapters():
    return with_stored_outputs()


@pytest.fixture(scope="module")
def whole_site(tmp_path_factory, all_chapters):
    folder = tmp_path_factory.mktemp("whole")
    building.write_pages(folder, all_chapters)
    return folder


def seen(element):
    return np.asarray(Image.open(io.BytesIO(element.screenshot())).convert("L"), dtype=float)


def level(page):
    page.wait_for_function("document.querySelector('.panel img').complete")
    picture = seen(page.locator(".panel img"))
    return picture[len(picture) // 2, picture.shape[1] // 2]


@pytest.mark.slow
def test_the_front_page_offers_each_lesson_with_its_time(site, chapters):
    cards = inspecting.soup(site / "index.html").select("ol li")
    lessons = [chapter.name for chapter in chapters if chapter.name[0].isdigit()]
    assert len(cards) == len(lessons)
    for card, name in zip(cards, lessons):
        assert card.select_one(".small").text.endswith(" minutes")
        assert {link.text: link["href"] for link in card.select("a")} == {
            "Read": f"read/{name.replace('.ipynb', '.html')}",
            "Run": f"lab/index.html?path={name}",
        }
    assert cards[-1].h3.text == "99 Bright & <dim>"
    assert cards[1].p.text == "Who is this?"
    assert "06" in cards[1].select_one(".needs").text


def test_the_advice_for_an_exam_is_given_only_if_its_lessons_are_there(site, all_chapters):
    assert "14" in CourseMap.of(all_chapters).exam_route_through(all_chapters)
    assert "exam" not in inspecting.soup(site / "index.html").main.text


def test_a_cover_is_a_panels_own_picture_without_the_notice_on_a_saved_one(chapters):
    data = chapters[-1].notebook.cells[2].outputs[0].data
    assert pages.opened(plain_picture(data)).height < pages.opened(data["image/png"]).height


def test_lessons_are_grouped_as_the_map_in_the_first_one_says():
    rows = "| **Early** | |\n| [a](41-a.ipynb) | Why? |\n| **Late** | |\n| [b](42-b.ipynb) | How? |"
    names = "40-map.ipynb", "41-a.ipynb", "42-b.ipynb", "43-c.ipynb"
    lessons = [Chapter(name, new_notebook(cells=[new_markdown_cell(rows)])) for name in names]
    assert CourseMap.of(lessons).by_part(lessons) == {
        "Early": lessons[:2],
        "Late": [lessons[2]],
        OTHER_LESSONS: [lessons[3]],
    }


@pytest.mark.slow
def test_the_front_pages_face_is_the_models(page, server, faces):
    page.goto(server.address)
    page.get_by_role("button", name="The average face").click()
    page.wait_for_function("sliders.every(slider => slider.value == 0)")
    page.get_by_role("slider", name="Eigenface 3").fill("-2")
    pixels = "[...canvas.getContext('2d').getImageData(0, 0, 92, 112).data]"
    model = ek.fit(faces, k=3)
    expected = model.mean - 2 * np.sqrt(model.eigenvalues[2]) * model.eigenfaces[2]
    assert np.abs(page.evaluate(pixels)[::4] - expected.ravel()).max() < 1


def test_no_link_is_dead_and_nothing_is_fetched_from_elsewhere(site, chapters):
    assert inspecting.dead_links(site, [chapter.name for chapter in chapters]) == []


@pytest.mark.slow
def test_the_whole_course_has_no_dead_link(whole_site, all_chapters):
    assert inspecting.dead_links(whole_site, [chapter.name for chapter in all_chapters]) == []


@pytest.mark.slow
def test_every_lesson_says_how_long_it_takes(all_chapters):
    assert [chapter.name for chapter in all_chapters if chapter.number and not chapter.time] == []


def test_next_and_previous_walk_through_the_lessons(site, chapters):
    names = [chapter.page for chapter in chapters if chapter.number]
    for before, name, after in zip([None, *names], names, [*names[1:], None]):
        links = {
            a["rel"][0]: a["href"] for a in inspecting.soup(site / "read" / name)("a", rel=True)
        }
        assert (links.get("prev"), links.get("next")) == (before, after)


@pytest.mark.slow
def test_every_page_has_its_maths_alt_text_and_folds(whole_site, all_chapters):
    for chapter in (chapter for chapter in all_chapters if chapter.page):
        page = inspecting.soup(whole_site / "read" / chapter.page)
        pictures = page.select("img:not(.piece + .piece img)")  # a cut picture is described once
        assert not {image["alt"] for image in pictures} & {"", NO_ALT_TEXT}, chapter.name
        folds = page.main.select("details:not([open], .reveal)")
        assert len(folds) == chapter.prose.count("<details")
        assert bool(page("math")) == ("$" in chapter.prose)
        for code in page(["pre", "code", "script"]):
            code.decompose()
        assert not {"$", "\\"} & set(page.main.text), chapter.name


@pytest.mark.slow
def test_every_try_this_has_a_link_to_the_live_lesson(whole_site, all_chapters):
    for chapter in (chapter for chapter in all_chapters if chapter.page):
        links = inspecting.soup(whole_site / "read" / chapter.page).select(".where a")
        assert len(links) == chapter.prose.count("**Try this"), chapter.name


@pytest.mark.slow
def test_the_maths_font_has_every_symbol_of_the_course(whole_site):
    in_font = set(map(chr, TTFont(pages.ASSETS / "maths.woff2").getBestCmap()))
    for path in inspecting.own_pages(whole_site):
        symbols = "".join(formula.text for formula in inspecting.soup(path)("math"))
        assert set(symbols) - in_font == set(), path.name


def test_maths_is_not_mistaken_for_markdown():
    page = typesetting.markdown("So $a_1 * b_1 < c * d$, but `$x$` is code.")
    assert page.count("<math") == 1
    assert "<em>" not in page
    assert "<code>$x$</code>" in page


def test_outputs_are_fresh_and_stay_text(site):
    page = inspecting.soup(site / PAGE)
    assert [text.text.strip() for text in page("samp")] == ["level 125 <b>", "The answer 42"]
    assert page.select_one("details:not([open]) samp").text.strip() == "The answer 42"


def test_each_figure_has_its_own_alt_text_from_the_cells_metadata(site):
    alts = [image["alt"] for image in inspecting.soup(site / PAGE)("img")]
    assert alts == ["A grey card.", "A face.", "A line.", "A disc."]


def test_a_private_or_unfinished_panel_gives_its_description_and_no_picture(site):
    notes = inspecting.soup(site / PAGE).select("p.aside")
    descriptions = [note.text.strip().splitlines()[0] for note in notes]
    assert descriptions == ["Private.", "Unfinished.", "Another card."]


@pytest.mark.slow
def test_a_slider_shows_the_frame_for_its_value_and_loads_frames_late(page, server):
    def pictures():
        return {path for path in server.sent if path.suffix == ".webp"}

    page.goto(server.address + PAGE, wait_until="networkidle")
    assert len(pictures()) == 3  # the first frame, and two figures
    assert level(page) == pytest.approx(127, abs=2)
    for key in "ArrowRight", "End", "Home":
        page.get_by_role("slider", name="level").press(key)
        value = int(page.locator(".readout").text_content())
        assert value != 125
        assert level(page) == pytest.approx(2 + value, abs=2)
    assert value == 0
    assert 10 < len(pictures()) <= MOST_FRAMES + 2


@pytest.mark.slow
def test_a_finger_moves_a_slider_and_opens_a_fold(phone, server):
    phone.goto(server.address + PAGE)
    phone.get_by_role("slider").scroll_into_view_if_needed()
    box = phone.get_by_role("slider").bounding_box()
    y = box["y"] + box["height"] / 2
    visiting.drag_by_touch(phone, (box["x"] + box["width"] / 2, y), (box["x"] - 5, y))
    phone.wait_for_function("document.querySelector('.readout').textContent == '0'")
    assert level(phone) < 5
    phone.locator("summary").tap()
    phone.get_by_text("The answer 42").wait_for()


@pytest.mark.slow
def test_pages_fit_a_phone_and_are_under_a_megabyte(browser, whole_site):
    with (
        visiting.serving(whole_site) as server,
        visiting.visitor(browser, server, **visiting.PHONE) as phone,
    ):
        for path in inspecting.own_pages(whole_site):
            server.sent.clear()
            phone.goto(server.address + path.relative_to(whole_site).as_posix())
            assert not inspecting.overflows(phone), path.name
            assert sum(file.stat().st_size for file in server.sent) < 1e6, path.name
            assert inspecting.cut_off_without_a_cue(phone) == [], path.name


@pytest.mark.slow
def test_axe_finds_nothing_serious(page, phone, server):
    for visitor, name in (page, ""), (phone, PAGE), (phone, "read/04-the-ata-trick.html"):
        visitor.goto(server.address + name)
        assert inspecting.serious_faults(visitor) == []


@pytest.mark.slow
def test_a_page_prints_dark_on_white_without_its_controls(phone, server):
    phone.goto(server.address + PAGE)
    assert np.median(seen(phone.locator("h1"))) < 50
    phone.emulate_media(media="print")
    heading = seen(phone.locator("h1"))
    assert np.median(heading) > 250
    assert heading.min() < 50
    assert phone.locator(".panel img").is_visible()
    assert not phone.locator("input").is_visible()
    assert not inspecting.overflows(phone)
