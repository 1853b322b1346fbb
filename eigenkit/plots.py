"""Static figures. Each is shown at once, and is returned so that you can call `savefig`."""

from collections.abc import Iterable, Mapping
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter
from numpy.typing import ArrayLike

from eigenkit.drawing.colour_scales import Images, pictures_in, shared_limits
from eigenkit.drawing.figures import StaticFigure, display_figure, new_figure
from eigenkit.drawing.image_grid import image_grid
from eigenkit.drawing.style import (
    BLUE,
    COLOURS,
    DASHES,
    ORANGE,
    SIGNED,
    caption,
    histogram,
    legend,
    style_axes,
    two_rows,
)
from eigenkit.errors import InputError, counted, notify, whole_number
from eigenkit.faces import Faces
from eigenkit.pca import Floats

MOST_IMAGES = 100
DEFAULT_COLUMNS = 8


def show(
    images: Images,
    titles: Iterable[object] | str | None = None,
    *,
    columns: int | None = None,
    signed: bool | None = None,
    alt: str = "",
) -> Figure:
    """Draw one grey image, or up to 100 in a grid.

    A photo runs from black at 0 to white at 255. A signed image, such as an eigenface or a
    difference, runs from blue through white at zero to red.

    Parameters
    ----------
    images : array of shape (height, width) or (n, height, width), a list of arrays, or Faces
        The images. An array with colour channels is refused.
    titles : str or sequence of n titles, optional
        By default, a set of faces is titled with its file names.
    columns : int, optional
        The largest number of images in a row. By default it is 8, and fewer on the website's
        pages for a phone.
    signed : bool, optional
        Whether to draw signed values. By default, this is decided from each image's values.
    alt : str, optional
        Says what the figure shows, for people who cannot see it. By default, it is the `alt` in
        the cell's metadata.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import eigenkit as ek
    >>> faces = ek.load_faces(max_images=2)
    >>> figure = ek.show([faces[0], faces[0] - faces[1]], ["a photo", "a difference"])
    >>> figure.axes[1].get_title()
    'a difference'
    """
    if isinstance(images, Faces) and titles is None:
        titles = images.names
    pictures = pictures_in(images)
    if not pictures:
        raise InputError("images is empty. Give at least one image.")
    texts = _title_texts(titles, len(pictures))
    if len(pictures) > MOST_IMAGES:
        notify(
            f"Only the first {MOST_IMAGES} of {len(pictures):,} images are shown. "
            f"To see others, pass a slice such as images[{MOST_IMAGES}:]."
        )
        pictures = pictures[:MOST_IMAGES]
        texts = texts[:MOST_IMAGES]

    most = DEFAULT_COLUMNS if columns is None else whole_number("columns", columns)
    grid = partial(image_grid, pictures, texts, shared_limits(pictures, signed))
    figure = grid(min(most, len(pictures)))
    if columns is None and len(pictures) > most:
        figure.with_width = partial(grid, most)
    default_alt = counted(len(pictures), "image")
    if any(texts):
        default_alt += ": " + "; ".join(caption(text.replace("\n", " ")) for text in texts)
    return display_figure(figure, default_alt, alt)


def _title_texts(titles: Iterable[object] | str | None, count: int) -> list[str]:
    if titles is None:
        return [""] * count
    texts = [titles] if isinstance(titles, str) else [str(title) for title in titles]
    if len(texts) != count:
        raise InputError(
            f"titles has {counted(len(texts), 'entry', 'entries')} for {counted(count, 'image')}. "
            "Give one title for each image."
        )
    return texts


def _new_chart(
    xlabel: str, ylabel: str, width: float = 7, height: float = 3.4
) -> tuple[StaticFigure, Axes]:
    figure = new_figure(width, height)
    return figure, style_axes(figure.add_subplot(), xlabel, ylabel)


def lines(
    x: ArrayLike,
    curves: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str,
    *,
    percent: bool = False,
    alt: str = "",
    **settings: object,
) -> Figure:
    """Draw one or more curves over the same x values.

    Parameters
    ----------
    x : array of shape (n,)
    curves : dict of str to arrays of shape (n,)
        The name and the y values of each curve.
    xlabel, ylabel : str
    percent : bool, default False
        Whether to label the y axis in percent, so that 0.5 reads 50%.
    alt : str, optional
        The alt text, as for `show`.
    **settings
        Passed to matplotlib's `Axes.set`, for example ``xscale="log"``.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import eigenkit as ek
    >>> curves = {"training": [9, 4, 0], "test": [10, 7, 6]}
    >>> figure = ek.plots.lines([1, 2, 3], curves, "k", "error")
    >>> len(figure.axes[0].lines)
    2
    """
    figure, axes = _new_chart(xlabel, ylabel)
    marker = "o" if np.size(x) <= 20 else ""
    for index, (name, y) in enumerate(curves.items()):
        dashes = DASHES[index % len(DASHES)]
        colour = COLOURS[index % len(COLOURS)]
        axes.plot(x, y, marker + dashes, color=colour, linewidth=2.2, label=name)
    axes.set(**settings)
    axes.grid(alpha=0.25)
    for axis in axes.xaxis, axes.yaxis:
        if axis.get_scale() == "log":
            axis.set_major_formatter("{x:,.9g}")
    if percent:
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    if len(curves) > 1:
        legend(axes)
    default_alt = f"Line chart of {ylabel} against {xlabel}: {', '.join(curves)}"
    return display_figure(figure, default_alt, alt)


def scatter(
    points: ArrayLike, xlabel: str, ylabel: str, arrows: ArrayLike = (), *, alt: str = ""
) -> Figure:
    """Draw points in a plane, with the same scale on both axes.

    Parameters
    ----------
    points : array of shape (2, n)
        Each column is a point.
    xlabel, ylabel : str
    arrows : array of shape (2, m), optional
        Each column is drawn as an arrow from the origin.
    alt : str, optional
        The alt text, as for `show`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import eigenkit as ek
    >>> figure = ek.plots.scatter([[-2, 0, 2], [-1, 0, 1]], "x", "y", arrows=[[2], [1]])
    >>> figure.axes[0].get_xlabel()
    'x'
    """
    x, y = two_rows("points", points)
    figure, axes = _new_chart(xlabel, ylabel, 4.8, 4)
    axes.plot(x, y, "o", color=BLUE, markersize=4, alpha=0.5)
    if np.size(arrows):
        tips = two_rows("arrows", arrows)
        width = 0.025 * np.abs(tips).max()
        for tip_x, tip_y in tips.T:
            axes.arrow(
                0, 0, tip_x, tip_y, color=ORANGE, width=width, length_includes_head=True, zorder=3
            )
    axes.set_aspect("equal")
    return display_figure(figure, f"Scatter plot of {ylabel} against {xlabel}", alt)


def matrix(values: Floats, index: str, unit: str, block: int = 10, *, alt: str = "") -> Figure:
    """Draw a square matrix, with positive entries in red and negative entries in blue.

    Parameters
    ----------
    values : array of shape (n, n)
    index : str
        What the rows and the columns count, for example "photo".
    unit : str
        The label of the colour bar.
    block : int, default 10
        A line is drawn after each group of this many rows and columns.
    alt : str, optional
        The alt text, as for `show`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import eigenkit as ek
    >>> import numpy as np
    >>> figure = ek.plots.matrix(np.eye(4), "photo", "dot product", block=2)
    >>> figure.axes[0].images[0].get_array().shape
    (4, 4)
    """
    figure, axes = _new_chart(index, index, 5.2, 4)
    sizes = np.abs(values)
    limit = float(np.quantile(sizes, 0.94) or sizes.max() or 1)  # the diagonal is far larger
    image = axes.imshow(values, cmap=SIGNED, vmin=-limit, vmax=limit)
    for first_of_block in range(block, len(values), block):
        axes.axhline(first_of_block - 0.5, color="black", linewidth=0.6)
        axes.axvline(first_of_block - 0.5, color="black", linewidth=0.6)
    figure.colorbar(image, label=unit, extend="both")
    return display_figure(figure, f"Matrix of {unit}, by {index}", alt)


def histograms(
    groups: Mapping[str, ArrayLike], xlabel: str, ylabel: str = "photos", *, alt: str = ""
) -> Figure:
    """Draw a histogram for each group of values, with the same bins for all.

    Parameters
    ----------
    groups : dict of str to arrays of shape (n,)
        The name and the values of each group. Groups may differ in size.
    xlabel : str
    ylabel : str, default "photos"
        What is counted.
    alt : str, optional
        The alt text, as for `show`.

    Returns
    -------
    matplotlib.figure.Figure

    Examples
    --------
    >>> import eigenkit as ek
    >>> figure = ek.plots.histograms({"known": [1, 2, 2], "strangers": [4, 5]}, "distance")
    >>> len(figure.axes[0].patches)
    2
    """
    figure, axes = _new_chart(xlabel, ylabel)
    all_values = np.concatenate([np.ravel(values) for values in groups.values()])
    histogram(axes, groups, np.histogram_bin_edges(all_values, 30))
    axes.yaxis.set_major_locator(MaxNLocator(integer=True))
    legend(axes)
    return display_figure(figure, f"Histograms of {xlabel}: {', '.join(groups)}", alt)
