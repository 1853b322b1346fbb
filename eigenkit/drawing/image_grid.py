"""Lay out images in rows, with their titles and a colour bar.

The places are worked out here, because matplotlib's own layout takes longer than the drawing.
"""

import math

from eigenkit.drawing.colour_scales import white_level
from eigenkit.drawing.figures import StaticFigure, new_figure
from eigenkit.drawing.fonts import families
from eigenkit.drawing.style import TEXT_SIZE, caption, draw_image, letters_that_fit
from eigenkit.pca import Floats

# Sizes, in inches.
PAGE_WIDTH = 8.5
WIDEST_CELL = 2.5
MARGIN = 0.05  # on each side of an image
TITLE_LINE_HEIGHT = 0.22
COLOUR_BAR_WIDTH = 0.85  # with its numbers
LOWEST_COLOUR_BAR = 0.8


def image_grid(
    pictures: list[Floats],
    titles: list[str],
    limits: list[float | None],
    columns: int,
    most_width: float = PAGE_WIDTH,
) -> StaticFigure:
    """Draw the pictures. If `most_width` is less than a page, the rows are made shorter."""
    has_colour_bar = len(set(limits) - {None}) == 1  # one bar cannot describe two scales
    bar_width = COLOUR_BAR_WIDTH if has_colour_bar else 0
    columns = max(1, round(columns * (most_width - bar_width) / (PAGE_WIDTH - bar_width)))
    rows = math.ceil(len(pictures) / columns)

    cell_width = min(WIDEST_CELL, (most_width - bar_width) / columns)
    image_width = max(cell_width - 2 * MARGIN, cell_width / 2)
    image_height = image_width * min(2, pictures[0].shape[0] / pictures[0].shape[1])
    title_lines = max(title.count("\n") + 1 if title else 0 for title in titles)
    cell_height = image_height + 2 * MARGIN + TITLE_LINE_HEIGHT * title_lines
    text_size = TEXT_SIZE if cell_width > 1.25 else TEXT_SIZE - 2

    width = columns * cell_width + bar_width
    height = max(rows * cell_height, LOWEST_COLOUR_BAR if has_colour_bar else 0)
    figure = new_figure(width, height, layout="none")

    signed_images = []
    for number, (picture, title, limit) in enumerate(zip(pictures, titles, limits)):
        row, column = divmod(number, columns)
        left = (column + 0.5) * cell_width - image_width / 2
        bottom = height - (row + 1) * cell_height + MARGIN
        box = left / width, bottom / height, image_width / width, image_height / height
        axes = figure.add_axes(box)
        image = draw_image(axes, picture, limit, white_level(picture))
        text = caption(title, letters_that_fit(cell_width, text_size))
        axes.set_title(text, y=1, size=text_size, parse_math=False, family=families(text))
        if limit is not None:
            signed_images.append(image)
    if has_colour_bar:
        bar = figure.add_axes((1 - (bar_width - MARGIN) / width, 0.1, 0.1 / width, 0.7))
        figure.colorbar(signed_images[0], cax=bar, extend="both")
    return figure
