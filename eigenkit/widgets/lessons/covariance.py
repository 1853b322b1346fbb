"""Covariance as the shape of a cloud of points, and as a picture."""

import numpy as np
from matplotlib.artist import Artist

from eigenkit.drawing.style import (
    BLUE,
    GREY,
    ORANGE,
    chart,
    legend,
    panel_figure,
    set_title,
    symmetric_limits,
)
from eigenkit.faces import Faces
from eigenkit.pca import Floats
from eigenkit.widgets.engine.controls import slider
from eigenkit.widgets.engine.panel import Panel
from eigenkit.widgets.engine.tile_panel import tiled
from eigenkit.widgets.engine.tiles import Tile


def rotation(points: Floats, still: bool | None = None) -> Panel:
    """Turn a line through a cloud of points, and show the variance that it keeps and loses.

    Parameters
    ----------
    points : array of shape (2, n)
        Each column is a point. Their mean must be zero.
    still : bool, optional
        Whether a saved notebook may keep the picture, as for `Panel`.

    Returns
    -------
    Panel

    Examples
    --------
    >>> import eigenkit as ek
    >>> import numpy as np
    >>> panel = ek.widgets.rotation(np.array([[-4, 0, 4], [3, -6, 3]]))
    >>> panel.controls["angle"].value = 0
    >>> panel.figure.axes[1].get_title()
    '16 kept + 27 lost = 43'
    """
    angles = np.arange(181)
    directions = np.stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))], axis=1)
    kept = (directions @ points).var(axis=1, ddof=1)
    total = points.var(axis=1, ddof=1).sum()
    lost = total - kept

    figure = panel_figure(height=3.9)
    limits = symmetric_limits(points)
    cloud = chart(
        figure,
        (0.09, 0.14, 0.35, 0.77),
        "left pixel − mean (grey levels)",
        "right pixel − mean",
        xlim=limits,
        ylim=limits,
        aspect="equal",
    )
    dot_size = 3 if points.shape[1] > 20 else 9  # a few small dots are lost on a projector
    cloud.plot(*points, "o", color=GREY, ms=dot_size, alpha=0.6)
    (residuals,) = cloud.plot([], [], color=ORANGE, lw=1)
    (line,) = cloud.plot([], [], color=BLUE, lw=2.5)
    curves = chart(
        figure,
        (0.58, 0.14, 0.39, 0.77),
        "angle (degrees)",
        "variance (grey levels²)",
        xlim=(0, 180),
        xticks=range(0, 181, 45),
        ylim=(0, 1.25 * kept.max()),
    )
    curves.plot(angles, kept, color=BLUE, lw=2, label="kept")
    curves.plot(angles, lost, "--", color=ORANGE, lw=2, label="lost")
    legend(curves, ncols=2, loc="upper center")
    (dots,) = curves.plot([], [], "o", color="black", ms=7)
    spacing = max(1, points.shape[1] // 40)
    sample = points[:, ::spacing]  # the residuals of all the points would hide the cloud

    def draw(angle: int) -> list[Artist]:
        u = directions[angle]
        line.set_data(np.outer(2 * u, limits))
        projections = np.outer(u, u @ sample)
        gaps = np.full(sample.shape, np.nan)  # these separate one residual from the next
        ends = np.stack([sample, projections, gaps], axis=2)
        residuals.set_data(ends.reshape(2, -1))
        dots.set_data([angle, angle], [kept[angle], lost[angle]])
        part = round(kept[angle])
        whole = round(total)
        sums = f"{part:,} kept + {whole - part:,} lost = {whole:,}"
        return [line, residuals, dots, set_title(curves, sums)]

    panel = Panel(
        figure,
        draw,
        "A line turning through a cloud of points, and curves of the variance kept and lost.",
        still,
        angle=slider("angle (degrees)", 0, 180, 100),
    )
    # The step divides 90, so that the best angle and the worst are at a right angle.
    panel.main_values = range(0, 181, 3)
    return panel


def covariance_row(faces: Faces) -> Panel:
    """Show the covariance of a chosen pixel with every pixel, as a picture.

    Parameters
    ----------
    faces : Faces

    Returns
    -------
    Panel

    Examples
    --------
    >>> import eigenkit as ek
    >>> panel = ek.widgets.covariance_row(ek.load_faces(max_images=20))
    >>> panel.controls["row"].value = 10
    """
    mean = faces.pixels.mean(axis=0)
    centred = np.subtract(faces.pixels, mean, dtype=np.float32)  # precise enough, and quicker
    height, width = faces.shape
    limit = float(np.median(centred.var(axis=0)))

    def covariances(row: int, column: int) -> list[Tile]:
        pixel = centred[:, row, column].copy()  # numpy multiplies a contiguous array faster
        values = np.tensordot(pixel, centred, 1) / (len(faces) - 1)
        title = f"row {row * width + column:,} of C"
        return [Tile("the chosen pixel", mean), Tile(title, values, limit=limit)]

    return tiled(
        covariances,
        "One pixel, and its covariance with every other pixel as a picture.",
        faces.bundled,
        pointer=True,
        row=slider("pixel's row", 0, height - 1, height * 5 // 8),
        column=slider("pixel's column", 0, width - 1, width // 4),
    )
