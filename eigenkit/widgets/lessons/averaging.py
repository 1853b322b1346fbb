"""The mean face, as more and more photos are averaged."""

import numpy as np

from eigenkit.faces import Faces
from eigenkit.pca import Floats
from eigenkit.widgets.engine.charts import Chart
from eigenkit.widgets.engine.controls import slider, switch
from eigenkit.widgets.engine.panel import Panel
from eigenkit.widgets.engine.tile_panel import tiled
from eigenkit.widgets.engine.tiles import ChartTile, Tile


def averaging(faces: Faces) -> Panel:
    """Show the mean of the first few photos, and how far it is from the mean of them all.

    Parameters
    ----------
    faces : Faces

    Returns
    -------
    Panel

    Examples
    --------
    >>> import eigenkit as ek
    >>> panel = ek.widgets.averaging(ek.load_faces(max_images=20))
    >>> panel.controls["count"].value = 10
    """
    n = len(faces)
    counts = np.arange(1, n + 1)
    orders = {False: np.arange(n), True: np.random.default_rng(0).permutation(n)}
    errors = {shuffled: _errors_of_means(faces[order]) for shuffled, order in orders.items()}
    largest_error = max(errors[False].max(), errors[True].max())

    def tiles(count: int, shuffled: bool) -> list[Tile | ChartTile]:
        chosen = orders[shuffled][:count]
        last = chosen[-1]
        error = errors[shuffled][count - 1]
        curve = np.array([counts, errors[shuffled]])
        chart = Chart(
            "photos averaged",
            "RMS error (grey levels)",
            xlim=(0.9, 1.1 * n),
            ylim=(-1, 1.1 * largest_error),
            lines={"_curve": curve},
            points={"_so far": curve[:, :count], "_now": (count, error)},
            log_x=True,
        )
        return [
            Tile(f"last added\n{faces.names[last]}", faces[last]),
            Tile(f"mean of {count}", faces.pixels[chosen].mean(axis=0)),
            ChartTile(f"error from the full mean: {error:.1f}", chart),
        ]

    return tiled(
        tiles,
        "The mean of the first few photos, and a curve of its error from the mean of them all.",
        faces.bundled,
        count=slider("photos", 1, n, min(4, n)),
        shuffled=switch("in random order", True),
    )


def _errors_of_means(faces: Faces) -> Floats:
    """Return the RMS distance from the full mean to the mean of the first 1, 2, 3, … photos."""
    full_mean = faces.pixels.mean(axis=0)
    total = np.zeros(faces.shape)
    errors = []
    for count, photo in enumerate(faces, start=1):
        total += photo
        errors.append(np.sqrt(np.mean((total / count - full_mean) ** 2)))
    return np.array(errors)
