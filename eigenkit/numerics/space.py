"""A face space: the steps of pca.py, with normalising and standardising before them."""

from dataclasses import dataclass, replace
from typing import cast

import numpy as np

from eigenkit import pca
from eigenkit.numerics import routes
from eigenkit.numerics.arrays import Pixels
from eigenkit.numerics.centred import Centred, pieces
from eigenkit.numerics.options import FitOptions
from eigenkit.numerics.products import quick
from eigenkit.numerics.scaling import exposure, normalised, pixel_scale
from eigenkit.pca import Floats


def fit_space(photos: Pixels, options: FitOptions) -> "FaceSpace":
    """Find the mean face and the eigenfaces of some photos, which are the rows of an n×p array."""
    if routes.needs_another_route(photos):  # for a large set, or for Python in a browser
        return _fit_in_pieces(photos, options)

    if options.normalize:
        photos = normalised(photos)
    X = cast(Floats, photos.T)  # `cast` is only for the type checker: X may still be in bytes
    mean = pca.mean_face(X)
    A = pca.centre(X, mean)
    scale = None
    if options.standardize:
        scale = pixel_scale(A.var(axis=1))
        A = A / scale[:, None]
    eigenvalues, U = pca.principal_components(A, options.needed)
    weights = A.T @ U  # the lessons' W = UᵀA, transposed so that each photo is a row
    return FaceSpace(mean, scale, options.normalize, U, eigenvalues, weights).chosen_by(options)


@dataclass(frozen=True, eq=False)
class FaceSpace:
    """The result of a fit. Each method takes photos as the rows of an array with p columns."""

    mean: Floats  # (p,)
    scale: Floats | None  # (p,): each pixel's standard deviation, if the fit standardised
    normalize: bool
    U: Floats  # (p, k)
    eigenvalues: Floats  # (k,)
    weights: Floats  # (n, k), of the photos that it was fitted to

    def project(self, photos: Floats) -> Floats:
        """Return a row of k weights for each photo."""
        weights = []
        for rows in pieces(*photos.shape):  # a few photos at a time, to save memory
            X = self.rescaled(photos[rows]).T
            weights.append(pca.project(X, self._origin, quick(self.U)).T)
        return np.vstack(weights)

    def distance_from(self, photos: Floats) -> Floats:
        """Return each photo's distance to face space, which is the length of its residual."""
        distances = []
        for rows in pieces(*photos.shape):
            X = self.rescaled(photos[rows]).T
            distances.append(pca.distance_to_face_space(X, self._origin, quick(self.U)))
        return np.hstack(distances)

    def reconstruct(self, photos: Floats) -> Floats:
        """Rebuild each photo from its weights, in its own grey levels."""
        rebuilt = pca.reconstruct(self.project(photos).T, self._origin, quick(self.U)).T
        if self.scale is not None:
            rebuilt = rebuilt * self.scale
        if self.normalize:
            gain, offset = exposure(photos)
            rebuilt = (rebuilt - offset) / gain
        return rebuilt

    def rescaled(self, photos: Floats) -> Floats:
        """Normalise and standardise the photos, if the fit did so."""
        if self.normalize:
            photos = normalised(photos)
        if self.scale is not None:
            photos = photos / self.scale
        return photos

    @property
    def _origin(self) -> Floats:
        """The mean face, in the same units as `rescaled` photos."""
        if self.scale is None:
            return self.mean
        return self.mean / self.scale

    def keeping(self, which: slice) -> "FaceSpace":
        """Return this space with only some of its eigenfaces."""
        return replace(
            self,
            U=self.U[:, which],
            eigenvalues=self.eigenvalues[which],
            weights=self.weights[:, which],
        )

    def chosen_by(self, options: FitOptions) -> "FaceSpace":
        """Return this space with the eigenfaces that the options ask for."""
        # Identical photos differ from their mean by a rounding error, which is not a real variance.
        rounding_error = 1e-24 * (self.mean @ self.mean)
        eigenvalues = self.eigenvalues[self.eigenvalues > rounding_error]
        space = self.keeping(options.choose(eigenvalues, n=len(self.weights)))
        # With each column in one piece of memory, an eigenface becomes a picture without a copy.
        return replace(space, U=np.asfortranarray(space.U))


def _fit_in_pieces(photos: Pixels, options: FitOptions) -> FaceSpace:
    """Give the same result as the rest of `fit_space`, without ever holding all of A."""
    A = Centred(photos, options)
    eigenvalues, U, weights = routes.solve(A, options.needed)
    return FaceSpace(A.mean, A.scale, options.normalize, U, eigenvalues, weights).chosen_by(options)
