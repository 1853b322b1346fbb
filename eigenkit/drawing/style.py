"""The colours, picture axes and chart axes that figures and panels share."""

import unicodedata
from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import AxesImage
from numpy.typing import ArrayLike

from eigenkit.drawing.fonts import drawable, families
from eigenkit.errors import InputError, printable
from eigenkit.faces import Shape
from eigenkit.pca import Floats

# From Okabe and Ito's palette, which colour-blind readers can tell apart.
BLUE = "#0072B2"
ORANGE = "#D55E00"
GREEN = "#009E73"
PINK = "#CC79A7"
YELLOW = "#E69F00"
LIGHT_BLUE = "#56B4E9"
COLOURS = BLUE, ORANGE, GREEN, PINK, YELLOW, LIGHT_BLUE
GREY = "#777777"
LIGHT_GREY = "#BBBBBB"
SIGNED = "RdBu_r"  # red above zero, blue below
DASHES = "-", "--", "-.", ":"
TEXT_SIZE = 12
FILLS_ITS_AXES = "picture"  # marks the images that a panel may paste without matplotlib
NOT_SPOKEN = "not spoken"  # marks a text that is left out of a panel's result

Box = tuple[float, float, float, float]  # left, bottom, width, height, as shares of the figure


def caption(text: object, longest: int = 60) -> str:
    """Make text safe to draw. A long line loses its start, because file names differ at the end."""
    lines = [drawable(printable(line)) for line in str(text).split("\n")]
    return "\n".join(_shortened(line, longest) for line in lines)


def _shortened(line: str, longest: int) -> str:
    if _text_width(line) <= longest:
        return line
    ending = line[-longest:]
    while ending and _text_width(ending) >= longest:
        ending = ending[1:]
    return "…" + ending


def _text_width(text: str) -> int:
    """Count letters. A Chinese, Japanese or Korean character is as wide as two."""
    return sum(2 if unicodedata.east_asian_width(letter) == "W" else 1 for letter in text)


def letters_that_fit(inches: float, text_size: float) -> int:
    """Estimate how many letters fit in a width."""
    return int(inches * 135 / text_size)


def panel_figure(width: float = 8.6, height: float = 3.4) -> Figure:
    """Make a figure that fits a 1280×720 window with its controls, and is white in any theme."""
    return Figure(figsize=(width, height), dpi=100, facecolor="white")


def boxes_in_row(
    count: int, left: float = 0.01, right: float = 0.99, bottom: float = 0.03, top: float = 0.83
) -> list[Box]:
    """Divide an area of a figure into equal boxes, side by side, with small gaps."""
    step = (right - left) / count
    return [(left + (i + 0.03) * step, bottom, 0.94 * step, top - bottom) for i in range(count)]


def draw_image(
    axes: Axes, image: Floats, limit: float | None = None, white: float = 255
) -> AxesImage:
    """Draw grey levels from 0 to `white` or, given a limit, signed values from −limit to +limit."""
    axes.xaxis.set_visible(False)
    axes.yaxis.set_visible(False)
    axes.spines[:].set_color(LIGHT_GREY)
    if limit is None:
        return axes.imshow(image, cmap="gray", vmin=0, vmax=white, interpolation="nearest")
    return axes.imshow(image, cmap=SIGNED, vmin=-limit, vmax=limit, interpolation="nearest")


class Picture:
    """An image with a title, both of which a panel can change."""

    def __init__(
        self,
        figure: Figure,
        box: Box,
        shape: Shape,
        limit: float | None = None,
        text_size: float = TEXT_SIZE,
    ) -> None:
        self.axes = figure.add_axes(box)
        self.image = draw_image(self.axes, np.zeros(shape), limit)
        self.axes.spines[:].set_visible(False)
        self.image.set_gid(FILLS_ITS_AXES)
        self.title = self.axes.set_title("", y=1, size=text_size, parse_math=False)
        self.letters = letters_that_fit(box[2] * figure.get_figwidth(), text_size)

    def show(self, image: Floats, title: object, colour: str = "black") -> list[Artist]:
        """Change the image and the title, and return the artists that changed."""
        self.image.set_data(image)
        self.title.set_text(caption(title, self.letters))
        self.title.set_fontfamily(families(self.title.get_text()))
        self.title.set_color(colour)
        return [self.image, self.title]


def style_axes(axes: Axes, xlabel: str, ylabel: str, **settings: object) -> Axes:
    """Label the axes of a chart in the kit's style. The settings go to `Axes.set`."""
    axes.set_xlabel(xlabel, size=TEXT_SIZE, parse_math=False)
    axes.set_ylabel(ylabel, size=TEXT_SIZE, parse_math=False)
    axes.tick_params(labelsize=TEXT_SIZE - 1)
    axes.spines[["top", "right"]].set_visible(False)
    axes.set(**settings)
    axes.set_title("", size=TEXT_SIZE, parse_math=False)
    return axes


def chart(figure: Figure, box: Box, xlabel: str, ylabel: str, **settings: object) -> Axes:
    """Add the axes of a chart to a figure."""
    return style_axes(figure.add_axes(box), xlabel, ylabel, **settings)


def histogram(axes: Axes, groups: Mapping[str, ArrayLike], edges: Floats) -> None:
    """Draw a histogram for each group. Their hatching differs, as well as their colour."""
    hatches = "", "//", "\\\\"
    for index, (name, values) in enumerate(groups.items()):
        colour = COLOURS[index % len(COLOURS)]
        counts, _ = np.histogram(values, edges)
        axes.stairs(
            counts,
            edges,
            fill=True,
            label=name,
            facecolor=(colour, 0.4),
            edgecolor=colour,
            hatch=hatches[index % len(hatches)],
            linewidth=1.5,
        )


def set_title(axes: Axes, text: str) -> Artist:
    """Change the text of a title, and return the artist that changed."""
    axes.title.set_text(text)
    return axes.title


def legend(axes: Axes, **options: object) -> None:
    """Add a legend whose labels are plain text, even if they hold a dollar sign."""
    options.setdefault("fontsize", TEXT_SIZE - 1)
    options.setdefault("frameon", False)
    for text in axes.legend(**options).get_texts():
        text.set_parse_math(False)


def two_rows(name: str, values: ArrayLike) -> Floats:
    """Return points as an array of shape (2, n), or say why they do not fit that shape."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must be numbers, with as many x values as y values.") from None
    if array.shape == (2,):  # a single point
        return array.reshape(2, 1)
    if array.ndim != 2 or len(array) != 2:
        raise InputError(
            f"{name} has shape {array.shape}, but it needs shape (2, n): a row of x values and "
            "a row of y values. If each row is one point, transpose it with .T."
        )
    return array


def symmetric_limits(values: ArrayLike, margin: float = 1.05) -> tuple[float, float]:
    """Return axis limits that hold all the values, and have zero in the middle."""
    limit = margin * float(np.abs(values).max())
    if limit == 0:
        return -1, 1
    return -limit, limit
