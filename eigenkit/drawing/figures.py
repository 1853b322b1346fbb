"""Make a static figure and show it at once, in a notebook or in a script."""

from collections.abc import Callable
from typing import Literal, cast

from IPython.core.getipython import get_ipython
from IPython.core.pylabtools import print_figure
from IPython.display import display
from matplotlib import pyplot
from matplotlib.figure import Figure

from eigenkit.notebook import cell_metadata


class StaticFigure(Figure):
    """A figure that does not appear a second time when it is the last value of its cell."""

    shown_in_cell: int | None = None
    alt = ""
    # For one sequence of images: a function that draws it again in shorter rows, for a phone.
    with_width: Callable[[float], "StaticFigure"] | None = None

    def _ipython_display_(self) -> None:
        if self.shown_in_cell != cell_metadata.execution_count():
            self.display_in_notebook()

    def display_in_notebook(self) -> None:
        display(FigureOutput(self), metadata={"image/png": {"alt": self.alt}})


class FigureOutput:
    """A static figure as a cell's output. A website's build adds another format for this type."""

    def __init__(self, figure: StaticFigure) -> None:
        self.figure = figure

    def _repr_mimebundle_(self, **_options: object) -> dict[str, object]:
        # A collapsed output shows its plain text, so alt text there would give away a prediction.
        text = self.figure.get_label()
        return {"image/png": as_png(self.figure), "text/plain": text}


def as_png(figure: Figure) -> str:
    """Return a figure as a PNG file in base 64. One that was laid out by hand needs no trimming."""
    trimming = "tight" if figure.get_layout_engine() else None
    return str(print_figure(figure, bbox_inches=trimming, base64=True))


def new_figure(
    width: float, height: float, layout: Literal["constrained", "none"] = "constrained"
) -> StaticFigure:
    """Make an empty figure. Its size is in inches."""
    size = width, height
    if hasattr(get_ipython(), "kernel"):  # pyplot would show it again at the end of the cell
        figure = StaticFigure(figsize=size, dpi=100, facecolor="white")
    else:
        made = pyplot.figure(FigureClass=StaticFigure, figsize=size, dpi=100, facecolor="white")
        figure = cast(StaticFigure, made)
    figure.set_layout_engine(layout)
    return figure


def display_figure(figure: StaticFigure, default_alt: str, alt: str = "") -> Figure:
    """Show a finished figure. Its alt text is `alt`, or else the cell's, or else the default."""
    cell_alt = cell_metadata.next_alt_text()
    figure.set_label(default_alt)
    figure.alt = alt or cell_alt or default_alt
    if figure.canvas.manager is None:
        figure.display_in_notebook()
        figure.shown_in_cell = cell_metadata.execution_count()
    elif figure.canvas.required_interactive_framework:
        pyplot.show()
    return figure
