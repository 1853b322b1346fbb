import numpy as np
import pytest
from matplotlib import pyplot

import eigenkit as ek


def test_a_title_is_never_read_as_maths(faces):
    figure = ek.show(faces[0], "$\\bad{$")
    figure.canvas.draw()
    assert figure.axes[0].get_title() == "$\\bad{$"


def test_a_photo_is_grey_and_eigenfaces_share_a_symmetric_scale(model, faces):
    figure = ek.show([faces[0], *model.eigenfaces[:2]])
    photo, first, second = (axes.images[0].get_clim() for axes in figure.axes[:3])
    assert photo == (0, 255)
    assert first == second
    assert first[0] == -first[1]


@pytest.mark.parametrize("shape", [(12, 10, 4), (12, 10, 3), (12, 10, 1), (2, 12, 10, 4)])
def test_colour_channels_are_refused_with_the_cause(shape):
    with pytest.raises(ek.InputError, match="colour"):
        ek.show(np.ones(shape))


def test_a_list_of_narrow_images_is_drawn():
    assert len(ek.show(list(np.ones((2, 10, 4)))).axes) == 2


def test_a_vector_is_refused(faces):
    with pytest.raises(ek.InputError, match="reshape"):
        ek.show(faces[0].ravel())


def test_too_few_titles_are_refused(faces):
    with pytest.raises(ek.InputError, match="titles"):
        ek.show(faces[:3], ["one"])


def test_points_as_rows_are_refused():
    with pytest.raises(ek.InputError, match=r"\(5, 2\)"):
        ek.plots.scatter(np.ones((5, 2)), "x", "y")


def test_an_arrow_is_thin_at_any_scale():
    figure = ek.plots.scatter(np.eye(2), "x", "y", arrows=[[1], [0]])
    assert np.ptp(figure.axes[0].patches[0].get_xy()[:, 1]) < 0.2


@pytest.mark.parametrize("count", [1, 3, 9])
@pytest.mark.parametrize("shape", [(112, 92), (8, 200), (200, 8)])
@pytest.mark.parametrize("scale", [1e-7, 0.03, 20_000])
def test_every_label_of_a_grid_is_inside_the_figure(count, shape, scale):
    images = scale * np.random.default_rng(0).uniform(-1, 1, (count, *shape))
    figure = ek.show(images, ["a long title of a photo\n1,234"] * count, signed=True)
    used = figure.get_tightbbox().padded(-0.01)
    pyplot.close(figure)
    assert figure.bbox_inches.contains(used.x0, used.y0)
    assert figure.bbox_inches.contains(used.x1, used.y1)
