"""Whoever follows the docs gets a program that works."""

import re
import shlex
from pathlib import Path

import pytest

from eigenkit_tools.commands import COMMANDS, main
from eigenkit_tools.course import copies
from tests.support import making
from tests.support.running import run_cells

HOME = Path(__file__).parents[2]
PAGES = {path.name: path for path in [HOME / "README.md", *sorted(HOME.glob("docs/*.md"))]}


def blocks(language, page):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[page].read_text("utf-8"), re.DOTALL)


LINES = [line for page in PAGES for block in blocks("sh", page) for line in block.splitlines()]
LINES += [f"eigenkit {name} {words}" for name, c in COMMANDS.items() for words in c.EXAMPLES]


@pytest.mark.parametrize("page", [page for page in PAGES if blocks("python", page)])
def test_python_examples_run(page):
    results = run_cells(blocks("python", page))
    assert any(printed or value for printed, value in results)
    assert not any(getattr(value, "error", "") for _, value in results)


@pytest.mark.parametrize(
    "line",
    [line for line in LINES if re.match("eigenkit (match|export|handout|answers|homework)", line)],
)
@pytest.mark.slow
def test_commands_run(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    making.folder(tmp_path / "photos", making.people())
    making.folder(tmp_path, {"visitor.jpg": making.pgm(2, 6), "probes/a.pgm": making.pgm(2, 6)})
    flat = {f"s{p}_{n:04}.pgm": making.pgm(p, n) for p in range(1, 31) for n in range(1, 6)}
    making.archive(tmp_path / "faces", flat)
    if "--homework" in line:
        main(["homework", "mine.ipynb"])
    if "--from" in line:
        copies.working_copy(tmp_path / "mine")
    if "out/model.npz" in line:
        main(["export", "photos", "out"])
    assert main(shlex.split(line)[1:]) == 0, capsys.readouterr().err


def test_the_readmes_first_lines_can_be_pasted_into_any_shell():
    assert blocks("sh", "README.md")[0].splitlines() == [
        "python3 start.py",
        "python3 start.py test",
    ]


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_lead_somewhere(page):
    text = re.sub(r"(?s)```.*?```", "", PAGES[page].read_text("utf-8"))  # not a reader's examples
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = PAGES[page].parent / (file or page)
        assert target.exists()
        assert not anchor or anchor in anchors(target)
