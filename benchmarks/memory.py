"""Measure the memory of each lesson, and of four at once, for a hub's limits. Linux only.

python -m benchmarks.memory
"""

import os
import tempfile
from pathlib import Path

import psutil
from nbformat.v4 import new_code_cell

from eigenkit_tools.course import copies
from eigenkit_tools.site.running import QuietClient
from tests.support import browsing

# The memory that the process holds now, and the most that it has held.
REPORT = """
for _line in open("/proc/self/status"):
    if _line.startswith(("VmRSS", "VmHWM")):
        print(int(_line.split()[1]) * 1024)
"""


def each_lesson() -> dict[str, float]:
    """Return the megabytes that each core lesson holds after its last cell."""
    core = {}
    for name in copies.notebook_names():
        if "/" not in name:
            notebook = copies.read(name)
            notebook.cells.append(new_code_cell(REPORT))
            with tempfile.TemporaryDirectory() as folder:
                QuietClient(notebook).execute(cwd=folder)
            printed = "".join(output.text for output in notebook.cells[-1].outputs)
            most, held = (int(size) / 1e6 for size in printed.split())
            print(f"{name}: {held:.0f} MB at the end, and {most:.0f} MB at most", flush=True)
            if notebook.cells[0].metadata.get("part") == "The core":
                core[name] = held
    return core


def total_of(server: psutil.Process) -> float:
    """Return the megabytes of a server and its kernels. Like a hub, count shared libraries once."""
    uses = [process.memory_full_info() for process in [server, *server.children(recursive=True)]]
    return (sum(use.uss for use in uses) + max(use.rss - use.uss for use in uses)) / 1e6


def together(names: list[str]) -> None:
    """Run these lessons in JupyterLab, one after the other, and leave them open."""
    with (
        tempfile.TemporaryDirectory() as folder,
        browsing.serving(Path(folder), "lab", "course") as address,
    ):
        (server,) = psutil.Process().children()
        print(f"JupyterLab, just started: {total_of(server):.0f} MB")
        with browsing.browser_page() as page:
            browsing.enter_lab(page, address.replace(copies.FIRST_LESSON, names[0]))
            for name in names:
                browsing.open_notebook(page, name)
                browsing.run_all(page)
                print(f"  and with {name}: {total_of(server):.0f} MB", flush=True)


def main() -> None:
    os.environ.update(EIGENKIT_PROGRESS="off", OPENBLAS_NUM_THREADS="1")
    core = each_lesson()
    together(sorted(sorted(core, key=core.get)[-4:]))


if __name__ == "__main__":
    main()
