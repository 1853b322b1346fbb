"""The memory and the time that are needed to find the eigenvectors of AAᵀ and of AᵀA."""

import timeit
from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist

from eigenkit.drawing.style import BLUE, NOT_SPOKEN, ORANGE, chart, panel_figure
from eigenkit.widgets.engine.controls import slider
from eigenkit.widgets.engine.panel import Panel

BYTES = {"byte(s)": 1, "kB": 1e3, "MB": 1e6, "GB": 1e9, "TB": 1e12}
SECONDS = {
    "µs": 1e-6,
    "ms": 1e-3,
    "s": 1,
    "minute(s)": 60,
    "hour(s)": 3600,
    "day(s)": 86400,
    "year(s)": 3.156e7,
}
TIMED_SIZE = 400


def cost() -> Panel:
    """Compare the memory and the time that AAᵀ and AᵀA need, for any size and number of photos.

    The memory is exact. The time is measured once on this computer, and is then scaled by the
    cube of the matrix's size.

    Returns
    -------
    Panel

    Examples
    --------
    >>> import eigenkit as ek
    >>> panel = ek.widgets.cost()
    >>> panel.controls["side"].value = 1000
    """
    sample = np.cov(np.random.default_rng(0).standard_normal((TIMED_SIZE, TIMED_SIZE)))
    measured_seconds = min(timeit.repeat(lambda: np.linalg.eigh(sample), number=1, repeat=2))

    figure = panel_figure(height=2.9)
    axes = chart(figure, (0.1, 0.2, 0.87, 0.76), "memory for the matrix (logarithmic scale)", "")
    axes.set(xscale="log", xlim=(100, 2e13), ylim=(-0.4, 1.75))
    axes.set_xticks([1e3, 1e6, 1e9, 1e12], ["1 kB", "1 MB", "1 GB", "1 TB"])
    axes.set_yticks([1, 0], ["AAᵀ", "AᵀA"], size=15)
    bars = axes.barh([1, 0], 1, height=0.4, left=100, color=[ORANGE, BLUE])
    label_rows = []
    for y in 1.3, 0.3:
        label_rows.append([axes.text(x, y, "", size=13, gid=NOT_SPOKEN) for x in (130, 1e7, 3e9)])

    def draw(side: int, photos: int) -> list[Artist]:
        for bar, labels, size in zip(bars, label_rows, (side**2, photos)):
            memory = 8 * size**2
            seconds = measured_seconds * (size / TIMED_SIZE) ** 3
            bar.set_width(memory)
            size_label, memory_label, time_label = labels
            size_label.set_text(f"{size:,} × {size:,}")
            memory_label.set_text(_with_unit(memory, BYTES))
            time_label.set_text(f"roughly {_with_unit(seconds, SECONDS)}")
        large, small = (", ".join(label.get_text() for label in row) for row in label_rows)
        panel.unwritten_result = f"A times A transposed: {large}. A transposed times A: {small}"
        return [*bars, *axes.texts]

    panel = Panel(
        figure,
        draw,
        "Two bars compare the memory and time that the two products need.",
        still=True,
        start=False,
        side=slider("image side (pixels)", 10, 1000, 100, 10),
        photos=slider("photos", 100, 20000, 400, 100),
    )
    panel.refresh()
    return panel


def _with_unit(value: float, units: Mapping[str, float]) -> str:
    """Write a value in the largest unit that it reaches. The units go from small to large."""
    for name, size in reversed(list(units.items())):
        if value >= size:
            count = round(value / size)
            return f"{count:,} {name.replace('(s)', '' if count == 1 else 's')}"
    return "0"
