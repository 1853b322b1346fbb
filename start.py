"""Open the course, or run its tests, given only Python.

    python3 start.py               opens the course
    python3 start.py test          runs the tests
    python3 start.py COMMAND ...   runs `eigenkit COMMAND ...`

The first run downloads what it needs into .eigenkit-env, beside this file. Later runs work offline.
"""

import hashlib
import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

HOME = Path(__file__).resolve().parent
ENVIRONMENT = HOME / ".eigenkit-env"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# Without -Xutf8, pip prints errors when Windows' encoding lacks a letter of this folder's path.
INSTALL = ["-Xutf8", "-m", "pip", "install", "--disable-pip-version-check", "--only-binary=:all:"]
FOR_OWN_PHOTOS = ["detector", "app"]
MORE_PARTS = {"site": ["site"], "slides": ["site"], "test": ["site", "test"]}  # for each command
LONGEST_PATH = 160  # in characters, of the files that pip writes inside ENVIRONMENT


def run(*command: object) -> int:
    process = subprocess.Popen([str(word) for word in command])
    signal.signal(signal.SIGTERM, lambda *_: process.terminate())
    while True:
        try:
            return process.wait()
        except KeyboardInterrupt:
            pass  # the child gets it too, and Jupyter asks before it stops


def requirements(part: str) -> "list[str]":
    """Return what pip must install for the course itself, for the tests, or for an extra."""
    import tomllib

    project = tomllib.loads((HOME / "pyproject.toml").read_text(encoding="utf-8"))
    if part == "course":
        return ["--editable", str(HOME)]
    if part == "test":
        return [name for name in project["dependency-groups"]["dev"] if "eigenfaces" not in name]
    return list(project["project"]["optional-dependencies"][part])


def pip(words: "list[str]", show_progress: bool) -> str:
    """Run pip. If it fails, return the end of what it said. Otherwise return ""."""
    lines = []
    # Compiling every module would take longer than the rest, and most are never imported.
    command = [str(PYTHON), *INSTALL, "--no-compile", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as process:
        for line in process.stdout or []:
            lines.append(line.decode("ascii", errors="ignore").rstrip())
            if show_progress and line.startswith(b"Collecting"):
                print(".", end="", flush=True)
            elif show_progress and line.startswith(b"Installing collected"):
                print("\nUnpacking the packages.", flush=True)
    return "\n".join([*lines[-15:], "pip has stopped."]) if process.returncode else ""


def make_environment() -> None:
    from importlib.util import find_spec

    if find_spec("ensurepip") is None:
        sys.exit(
            "This Python cannot make an environment. On Debian or Ubuntu, run "
            "`sudo apt install python3-venv`, and then try again."
        )
    if run(sys.executable, "-m", "venv", "--clear", ENVIRONMENT):
        sys.exit(f"{ENVIRONMENT} could not be made. Move this folder to one of your own.")


def need_room_for_long_paths() -> None:
    """Windows usually allows only 260 characters in a path, and pip would stop halfway."""
    trial = ENVIRONMENT / ("x" * LONGEST_PATH)
    try:
        trial.touch()
    except OSError:
        sys.exit(
            f"The path of {HOME} is too long for the files that the kit needs. Move this folder "
            f"to a shorter path, such as {Path.home() / 'eigenkit'}, and try again."
        )
    trial.unlink()


def point_at_kit() -> None:
    """Make the .pth file, which tells Python where the kit is, hold a relative path.

    pip writes the whole path in UTF-8, but Python before 3.12.4 reads it in Windows' local
    encoding. With an accent in the path, Python then misses the kit, or does not start at all.
    """
    for packages in "Lib/site-packages", "lib/*/site-packages":
        for file in ENVIRONMENT.glob(f"{packages}/*eigenfaces_kit.pth"):
            file.write_text(os.path.relpath(HOME, file.parent), encoding="ascii")


def mark(*facts: object) -> Path:
    """Each finished step leaves a mark, so an interrupted one is done again."""
    return ENVIRONMENT / f"done-{hashlib.sha256(repr(facts).encode()).hexdigest()[:12]}"


def mark_of(part: str) -> Path:
    return mark((HOME / "pyproject.toml").read_bytes(), part)


def missing(parts: "list[str]") -> "list[str]":
    return [part for part in parts if not mark_of(part).exists()]


def install(parts: "list[str]", show_progress: bool) -> str:
    """Install these parts. If that fails, return what pip said."""
    complaint = pip([word for part in parts for word in requirements(part)], show_progress)
    if "course" in parts:
        point_at_kit()
    if not complaint:
        for part in parts:
            mark_of(part).touch()
    return complaint


def set_up(parts: "list[str]") -> None:
    made = mark(HOME, sys.version)  # an environment survives neither a move nor a new Python
    if not (made.exists() and PYTHON.exists()):
        make_environment()
        made.touch()
    if missing(parts):
        need_room_for_long_paths()
        print("Downloading what the kit needs, once. Each dot is a package.", flush=True)
        if complaint := install(missing(parts), show_progress=True):
            sys.exit(
                f"\n{complaint}\nThe install failed. Check the internet connection. If pip found "
                "no version of a package, see docs/installing.md for the Pythons that work."
            )


def install_for_own_photos() -> None:
    """These packages are large, and no lesson before 10 needs them. So the course opens first."""
    print("The face detector for your own photos is downloading. You can start now.", flush=True)
    if install(missing(FOR_OWN_PHOTOS), show_progress=False):
        print("The face detector was not installed. The next start will try again.", flush=True)
    else:
        print("The face detector is installed. Everything now works offline.", flush=True)


def main(words: "list[str]") -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file must start on any Python)
        sys.exit(
            f"This is Python {sys.version.split()[0]}. Install 3.11 or newer, from python.org."
        )
    if not words or (words[0].startswith("-") and words[0] != "--version"):
        words = ["lab", *words]
    if words[0] == "lab":
        set_up(["course"])
        if missing(FOR_OWN_PHOTOS):
            threading.Thread(target=install_for_own_photos).start()
    else:
        set_up(["course", *FOR_OWN_PHOTOS, *MORE_PARTS.get(words[0], [])])
    # Python skips a hidden .pth file, and iCloud on macOS can hide every file in .eigenkit-env.
    others = os.environ.get("PYTHONPATH")
    os.environ["PYTHONPATH"] = f"{HOME}{os.pathsep}{others}" if others else str(HOME)
    if words[0] == "test":
        os.chdir(HOME)
        return run(PYTHON, "-m", "pytest", *words[1:])
    return run(PYTHON, "-m", "eigenkit", *words)


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit("\nThe install was stopped. Run the same command to finish it.")
