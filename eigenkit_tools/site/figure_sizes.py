"""Measure a figure's labels, and draw a chart again for a phone. This runs in a lesson's kernel."""

from matplotlib.figure import Figure
from matplotlib.text import Text

from eigenkit.drawing.figures import StaticFigure, as_png
from eigenkit_tools.site import cutting

TIGHT_MARGINS = 0.2  # inches, which Jupyter adds around a figure
NO_LABEL = 100.0  # a size so large that the picture may shrink to any phone's width


def label_size(figure: Figure) -> float:
    """Return the font size of the figure's smallest label, in pixels."""
    labels = [text for text in figure.findobj(Text) if text.get_visible() and text.get_text()]
    points = [label.get_fontproperties().get_size_in_points() for label in labels]
    if not points:
        return NO_LABEL
    return float(min(points) * figure.dpi / 72)


def narrow_version(figure: Figure) -> str | None:
    """Return a chart or a sequence of images that is too wide for a phone as a PNG in base 64.

    A figure with more in it is not drawn again, because its parts could then overlap.
    """
    width, height = figure.get_size_inches()
    pixels = cutting.PHONE_WIDTH / cutting.smallest_scale(label_size(figure))
    narrow_width = pixels / figure.dpi - TIGHT_MARGINS
    if width <= narrow_width + TIGHT_MARGINS:
        return None
    if isinstance(figure, StaticFigure) and figure.with_width:
        return as_png(figure.with_width(narrow_width))
    if not _is_one_plain_chart(figure):
        return None
    figure.set_size_inches(narrow_width, height)
    try:
        return as_png(figure)
    finally:
        figure.set_size_inches(width, height)


def _is_one_plain_chart(figure: Figure) -> bool:
    if len(figure.axes) != 1 or figure.texts:
        return False
    (axes,) = figure.axes
    return axes.get_aspect() == "auto" and not axes.texts
