"""Large matrix products that are also quick in a web browser.

On a laptop, numpy passes `@` to a fast library called BLAS. In a browser there is no BLAS, and
`einsum` is quicker than `@`.
"""

import sys

import numpy as np

from eigenkit.pca import Floats

HAS_BLAS = sys.platform != "emscripten"
BAND = 16  # the number of rows that are handled at a time


def times(A: Floats, B: Floats) -> Floats:
    """Return A @ B."""
    if HAS_BLAS:
        return A @ B
    # einsum is quick only along a row that lies in one piece of memory.
    rows = np.ascontiguousarray(A)
    columns = np.ascontiguousarray(B.T)
    if len(rows) < len(columns):
        return _dots(columns, rows).T
    return _dots(rows, columns)


class _QuickMatrix(np.ndarray):
    """A matrix whose `@` uses `times`. The product is an ordinary array."""

    def __matmul__(self, other: Floats) -> Floats:  # type: ignore[override]
        return times(np.asarray(self), other)


def quick(A: Floats) -> Floats:
    """Return A in a form for which A @ B and A.T @ B are also quick in a browser."""
    return A if HAS_BLAS else A.view(_QuickMatrix)


def gram(rows: Floats) -> Floats:
    """Return rows @ rows.T. It is symmetric, so only half of it is computed."""
    if HAS_BLAS:
        return rows @ rows.T
    rows = np.ascontiguousarray(rows)
    G = np.empty((len(rows), len(rows)), rows.dtype)
    for start in range(0, len(rows), BAND):
        band = slice(start, start + BAND)
        G[start:, band] = _dots(rows[start:], rows[band])
        G[band, start:] = G[start:, band].T
    return G


def _dots(these: Floats, those: Floats) -> Floats:
    """Return the dot product of each of these rows with each of those.

    `those` is read many times, so it should be the smaller one, which fits in the cache.
    """
    return np.asarray(np.einsum("ip,jp->ij", these, those))
