"""A question's picture. It is drawn only when it is shown, because drawing is slow."""

import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from eigenkit.faces import Faces

DOTS_PER_INCH = 130


@dataclass(frozen=True)
class Picture:
    """A plot or some faces for a question.

    Parameters
    ----------
    draw : callable
        It is given an empty matplotlib figure. It must not use the random generator.
    alt : str
        What the picture shows, in enough detail to answer the question without seeing it.
    size : (float, float)
        The width and height in inches. A phone has room for a width of about 4.

    Examples
    --------
    >>> from eigenkit.practice import Picture
    >>> bars = Picture(lambda figure: figure.subplots().bar([1, 2], [9, 4]), "Bars of 9 and 4")
    >>> bars.png()[1:4]
    b'PNG'
    """

    draw: Callable[["Figure"], object]
    alt: str
    size: tuple[float, float] = (4.0, 3.0)

    def png(self) -> bytes:
        """Draw the picture, and return it as the content of a PNG file."""
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure
        from PIL import Image

        figure = Figure(self.size, DOTS_PER_INCH, facecolor="white", layout="constrained")
        self.draw(figure)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
        image = Image.frombytes("RGBA", size, pixels).convert("RGB")
        stream = io.BytesIO()
        image.quantize(256).save(stream, "png")  # a palette makes the file much smaller
        return stream.getvalue()


def bundled_faces() -> "Faces":
    """Return the kit's 400 faces. Only a question that needs them waits for the import."""
    from eigenkit.photos.loading import load_faces

    return load_faces()
