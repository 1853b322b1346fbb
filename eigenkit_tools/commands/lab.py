"""Open your own copy of the course in JupyterLab.

An update of a lesson keeps your answers, and the old file. Any option that is not listed here is
passed on to JupyterLab."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path
from urllib.parse import quote

from eigenkit.errors import counted, listed
from eigenkit.files.paths import NOTEBOOKS, as_path
from eigenkit.files.writing import is_empty
from eigenkit_tools.commands import _serving
from eigenkit_tools.commands._terminal import say
from eigenkit_tools.course import copies, kernel_start, updating, vs_code

EXAMPLES = "", "~/pca --no-browser"
USUAL_FOLDER = "eigenfaces-course"
NEWS_EXTENSION = "@jupyterlab/apputils-extension:announcements"


def add_arguments(parser: ArgumentParser) -> None:
    where = f"the folder for your copy (default: the copy that you are in, or ./{USUAL_FOLDER})"
    parser.add_argument("folder", metavar="DIR", nargs="?", type=as_path, help=where)
    _serving.add_arguments(parser)


def join_options(words: list[str]) -> list[str]:
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    return _serving.joined(words, [*LabApp.flags, *flags, "help"])


def usual_folder() -> Path:
    """Return the copy of the course that the current folder is in, or the place for a new one."""
    around = copies.around(Path.cwd())
    if around == NOTEBOOKS:  # the kit's own notebooks are not a learner's copy
        return NOTEBOOKS.parent / USUAL_FOLDER
    return around or Path(USUAL_FOLDER)


def run(args: Namespace) -> None:
    from jupyterlab.labapp import LabApp

    folder = args.folder or usual_folder()
    _prepare_copy(folder)
    os.environ["PYTHONSTARTUP"] = kernel_start.__file__  # each kernel runs it as it starts
    _serving.use_own_environment()
    server = LabApp.initialize_server(
        argv=[
            f"--ServerApp.root_dir={folder.resolve()}",
            f"--LabApp.default_url=/lab/tree/{quote(_first_notebook(folder))}",
            "--ContentsManager.pre_save_hook=eigenkit.server.before_save",
            # The course works offline, so JupyterLab must not look for updates.
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            *_serving.options(args),
        ],
        log_level="WARN",  # --debug shows everything
        allow_root=True,  # containers and WSL often have no other user
        tornado_settings={**_serving.UPLOAD_SETTINGS, "page_config_hook": _without_news},
    )
    # Jupyter opens a file in a hidden folder, which a browser installed as a snap cannot read.
    browser = args.browser or server.browser or None
    server.launch_browser = lambda: _serving.open_browser(server.public_url, browser)
    say(f"The course is at {server.public_url}")
    say("Leave this window open while you work. To stop, press Ctrl+C twice.")
    server.start()


def _prepare_copy(folder: Path) -> None:
    """Add and update the notebooks in the folder, and tell the learner about their copy."""
    is_new = is_empty(folder)
    layout = copies.working_copy(folder)
    if is_new:  # any other folder may be published, and must not gain a path of this computer
        vs_code.point_at_kernel(folder)
    say(f"Your copy of the course is in {folder.resolve()}.")
    if copies.handed_out(folder) is not None:
        say("It holds a handout, so no solutions or further lessons are added to it.")
    for name, kept_as in layout.damaged.items():
        say(f"{name} was empty or damaged, so you have a fresh copy. The old file is {kept_as}.")
        if copies.has_checkpoint(folder / name):
            say(
                "To get back the answers that you last saved, open it and choose "
                "File > Revert Notebook to Checkpoint, before you save it."
            )
    _report(updating.update(folder))


def _report(updates: updating.Updates) -> None:
    if updates.updated:
        say(
            f"Updated {counted(len(updates.updated), 'notebook')}, with your answers and added "
            f"cells. The old files are in the folder {copies.OLD_VERSIONS}."
        )
    if updates.changed:
        say(
            "These stay as they are, because they are protected or have changes other than "
            f"answers and added cells: {', '.join(updates.changed)}. To get the kit's new version "
            "of one, move yours to another folder and start again."
        )
    if updates.open:
        say(
            "These may be open in another program, so they were not updated: "
            f"{listed(updates.open)}. Close that program, and start again."
        )
    for message in updates.failed:
        say(message)


def _first_notebook(folder: Path) -> str:
    present = [path.relative_to(folder).as_posix() for path in copies.notebooks_in(folder)]
    return copies.FIRST_LESSON if copies.FIRST_LESSON in present else present[0]


def _without_news(_handler: object, page: dict[str, list[str]]) -> dict[str, list[str]]:
    """Turn off the offer of Jupyter's news, which would cover the first cell."""
    disabled = page.get("disabledExtensions", [])
    return {**page, "disabledExtensions": [*disabled, NEWS_EXTENSION]}
