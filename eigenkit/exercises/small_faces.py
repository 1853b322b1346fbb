"""A few small faces, with every quantity that the lessons compute from them."""

import numpy as np

from eigenkit.photos.loading import load_faces


class SmallFaces:
    """About a dozen photos of four people, and seven new photos, shrunk to a quarter.

    The seed is 0, 1 or 2. Each gives other faces and other sizes, so that no answer can rely on
    either. The attributes have the names that the lessons use, and photos are columns.
    """

    def __init__(self, seed: int) -> None:
        self.seed = seed
        self.random = np.random.default_rng(seed)
        faces = load_faces()
        people = self.random.choice(40, 4, replace=False)
        three_photos_each = (10 * people[:, None] + np.arange(3)).ravel()
        known = self.random.permutation(three_photos_each)[seed:]
        new = 10 * self.random.choice(40, 7, replace=False) + 9
        blocks = faces[[*known, *new]].images.reshape(-1, 28, 4, 23, 4)
        small = blocks.mean(axis=(2, 4)).round()[:, seed:, seed:]
        columns = small.reshape(len(small), -1).T

        self.n = len(known)
        self.p = len(columns)
        self.k = (3, 4, self.n - 1)[seed]
        self.shape = small.shape[1:]
        self.height, self.width = self.shape
        self.images = small[: self.n]
        self.labels = faces.labels[known]

        self.X = columns[:, : self.n]
        self.mean = self.X.mean(axis=1)
        self.dark_mean = self.mean - 45 * seed  # faces built on this go below black
        self.A = self.X - self.mean[:, None]
        self.new = columns[:, self.n :]
        self.new_centred = self.new - self.mean[:, None]
        self.x = self.new[:, 0]
        self.x_centred = self.new_centred[:, 0]

        self.all_U, self.singular_values, V_transposed = np.linalg.svd(self.A, full_matrices=False)
        self.all_V = V_transposed.T
        self.eigenvalues = self.singular_values**2 / (self.n - 1)
        self.U = self.all_U[:, : self.k]
        self.V = self.all_V[:, : self.k]
        self.W = self.U.T @ self.A
        self.new_W = self.U.T @ self.new_centred
