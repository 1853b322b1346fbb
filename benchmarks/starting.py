"""Time the first `python3 start.py` on a link of 20 Mbit/s, and measure what it installs.

python -m benchmarks.starting [CHECKOUT ...]

Each CHECKOUT is a clone of the kit, such as an earlier release. The default is this one.
The wheels are downloaded first, and are then served from this computer through a slow proxy.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

from benchmarks.slow_link import slow_link
from tests.support import browsing

PYTHON = Path(sys.base_prefix, "bin/python3")  # as a learner has it, outside any environment
sent: list[int] = []  # the size of each file that pip has downloaded


class CountingHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        if os.path.isfile(file := self.translate_path(self.path)):  # noqa: PTH113
            sent.append(Path(file).stat().st_size)


@contextmanager
def slow_index(wheels: Path) -> Iterator[None]:
    """Make pip find only these wheels, at the other end of a slow link."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(CountingHandler, directory=wheels))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    before = os.environ.copy()
    with server, slow_link(server.server_port, megabits=20, round_trip=0.02) as port:
        os.environ.update(
            PIP_CONFIG_FILE=os.devnull,
            PIP_NO_INDEX="1",
            PIP_NO_CACHE_DIR="1",
            PIP_FIND_LINKS=f"http://127.0.0.1:{port}/",
        )
        yield
        server.shutdown()
    os.environ.clear()
    os.environ.update(before)


def copy_of(checkout: Path, copy: Path) -> Path:
    """Copy the files that a download of the repository has."""
    listing = subprocess.check_output(
        ["git", "ls-files", "-co", "--exclude-standard"], cwd=checkout
    )
    for name in listing.decode().splitlines():
        (copy / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(checkout / name, copy / name)
    return copy


def megabytes_on_disk(folder: Path) -> float:
    return sum(path.lstat().st_blocks * 512 for path in folder.rglob("*")) / 1e6


def pip_is_running() -> bool:
    children = psutil.Process().children(recursive=True)
    return any("pip" in child.as_dict(["cmdline"], ad_value=[])["cmdline"] for child in children)


def first_start(checkout: Path, folder: Path) -> None:
    kit = copy_of(checkout, folder / "kit")
    download = [
        "-m",
        "pip",
        "download",
        "--quiet",
        "--only-binary=:all:",
        "--dest",
        folder / "wheels",
    ]
    subprocess.run(
        [PYTHON, *download, f"{kit}[app,detector]", "hatchling", "editables"], check=True
    )

    sent.clear()
    with slow_index(folder / "wheels"), browsing.browser_page() as page:
        start = time.perf_counter()
        with browsing.serving(folder, "lab", program=(PYTHON, kit / "start.py")) as address:
            print(f"  the server starts after {time.perf_counter() - start:.0f} s")
            browsing.enter_lab(page, address)
            print(f"  a lesson opens after {time.perf_counter() - start:.0f} s")
            while pip_is_running():
                time.sleep(0.5)
            print(f"  everything is installed after {time.perf_counter() - start:.0f} s")
            lines = (folder / "server.log").read_text("utf-8").splitlines()
    environment = kit / ".eigenkit-env"
    size = megabytes_on_disk(environment)
    print(f"  {sum(sent) / 1e6:.0f} MB downloaded, {size:.0f} MB on disk, {len(lines)} lines")

    find_face = "import eigenkit as ek; ek.load_faces(ek.DATA / 'portrait', crop='face')"
    subprocess.run([environment / "bin/python", "-c", find_face], cwd=kit, check=True)


def main() -> None:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    for checkout in sys.argv[1:] or ["."]:
        print(f"{checkout}:", flush=True)
        with tempfile.TemporaryDirectory() as folder:
            first_start(Path(checkout), Path(folder))


if __name__ == "__main__":
    main()
