import numpy as np
import pytest
from numpy.testing import assert_allclose

import eigenkit as ek
from eigenkit.numerics import products


@pytest.mark.parametrize("shape", [(1, 1, 1), (5, 300, 7), (37, 9, 300), (16, 32, 32)])
def test_products_without_blas_equal_numpys(shape, monkeypatch):
    monkeypatch.setattr(products, "HAS_BLAS", False)
    random = np.random.default_rng(0)
    A, B = random.normal(size=shape[:2]), random.normal(size=shape[1:])
    assert_allclose(products.times(A, B), A @ B, atol=1e-11)
    assert_allclose(products.gram(B.T), B.T @ B, atol=1e-11)


@pytest.mark.parametrize("options", [{}, {"normalize": True, "standardize": True, "drop": 3}])
def test_a_model_is_the_same_without_blas(train, unseen, options, monkeypatch):
    def results():
        model = ek.fit(train[:40], k=20, **options)
        probes = unseen[:20]
        residuals = [answer.face_space_distance for answer in model.identify(probes)]
        of_probes = model.project(probes), model.reconstruct(probes), residuals
        return model.eigenfaces, model.weights, model.threshold, *of_probes

    usual = results()
    monkeypatch.setattr(products, "HAS_BLAS", False)
    for found, expected in zip(results(), usual):
        assert type(found) is type(expected)
        assert_allclose(found, expected, atol=1e-7)
