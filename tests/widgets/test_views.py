import numpy as np
import pytest

import eigenkit as ek
from eigenkit_tools.course import copies
from tests.support.lesson_sizes import may_be_small
from tests.support.panels import blurred, drawn_afresh, ends, move, numbers, pictures, shown, titles
from tests.support.running import panels_of


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        name
        for name in copies.notebook_names()
        if name not in (*copies.HOMEWORKS, copies.ONE_HOUR, "tools/glossary.ipynb")
    ],
)
def test_every_control_at_both_ends(name):
    assert panels_of(name) or may_be_small(name)
    for panel in panels_of(name):
        for label, control in panel.controls.items():
            start, seen = control.value, set()
            for end in ends(control):
                control.value = end
                gap = np.abs(blurred(shown(panel)) - blurred(drawn_afresh(panel)))
                assert gap.max() < 25, (panel, label, end)
                seen.add((panel.image.shown.jpeg, panel.message.value))
            # Tilt's ends are one angle, and unticking "calibrated" only frees the threshold.
            if label not in ("tilt", "calibrated"):
                assert len(seen) == len(ends(control)), (panel, label)
            control.value = start


def test_the_mixer_steps_in_standard_deviations(model):
    step = np.sqrt(model.eigenvalues[2]) * model.eigenfaces[2]
    mixer = move(ek.widgets.mixer(model), eigenface_1=0, eigenface_2=0, eigenface_3=-3)
    assert np.allclose(pictures(mixer)[-1], model.mean - 3 * step)


def test_variation_steps_in_standard_deviations(model):
    step = np.sqrt(model.eigenvalues[2]) * model.eigenfaces[2]
    panel = move(ek.widgets.variation(model), number=3)
    assert np.allclose(pictures(panel)[3], model.mean + 3 * step)


def test_zoom_reaches_the_last_pixel(faces):
    zoom = move(ek.widgets.zoom(faces[0]), row=107, column=85)
    assert zoom.figure.axes[1].texts[-1].get_text() == f"{faces[0][-1, -1]:.0f}"


def test_blend_goes_past_the_second_face(faces):
    assert np.allclose(pictures(move(ek.widgets.blend(faces), t=2))[1], 2 * faces[10] - faces[0])


def test_averaging_shows_the_mean_of_the_first_photos(faces):
    panel = move(ek.widgets.averaging(faces), shuffled=False, count=10)
    assert np.allclose(pictures(panel)[1], faces.images[:10].mean(axis=0))


def test_rotation_splits_the_total_variance():
    panel = move(ek.widgets.rotation(np.array([[-4, 0, 4], [3, -6, 3]])), angle=0)
    assert numbers(titles(panel)[1]) == [16, 27, 43]


def test_covariance_row_shows_covariances(faces):
    row = pictures(move(ek.widgets.covariance_row(faces), row=0, column=91))[1]
    expected = np.cov(faces.images[:, 0, 91], faces.images[:, 60, 9])[0, 1]
    assert row[60, 9] == pytest.approx(expected, abs=0.01)


def test_cost_counts_eight_bytes_for_each_entry():
    panel = move(ek.widgets.cost(), side=1000)
    assert panel.figure.axes[0].texts[1].get_text() == "8 TB"


@pytest.mark.parametrize(("hours", "said"), [(1.2, "roughly 1 hour"), (2, "roughly 2 hours")])
def test_cost_writes_one_hour_in_the_singular(monkeypatch, hours, said):
    # The first matrix has 25 times the rows of the one that is timed.
    monkeypatch.setattr("timeit.repeat", lambda *_, **__: [hours * 3600 / 25**3])
    assert ek.widgets.cost().figure.axes[0].texts[2].get_text() == said


def test_threshold_counts_both_kinds_of_error():
    panel = ek.widgets.threshold(np.array([100, 200, 300, 900]), np.array([250, 800]))
    assert numbers(titles(move(panel, threshold=300))[0]) == [25, 50]


def test_the_reconstruction_and_the_residual_add_up_to_the_photo(model, unseen):
    original, rebuilt, residual = pictures(move(ek.widgets.reconstruction(model, unseen), k=7))
    assert np.allclose(rebuilt, model.reconstruct(unseen[0], 7))
    assert np.allclose(rebuilt + residual, original)


def test_neighbours_are_marked_right_or_wrong(model, unseen):
    assert titles(ek.widgets.neighbours(model, unseen))[1:3] == ["s1 ✓\n2,630", "s5 ✗\n3,657"]


@pytest.mark.parametrize(("strength", "accuracy"), [(0, 88.5), (1, 4.5)])
def test_disturbance_measures_the_accuracy(model, unseen, strength, accuracy):
    panel = ek.widgets.disturbance(model, unseen, {"dim": lambda x, s: x * (1 - 0.4 * s)})
    assert numbers(titles(move(panel, strength=strength))[2])[-1] == accuracy


def test_explorer(model, train):
    explorer = move(ek.explorer(model), face=12, k=9)
    others = ek.fit(train, 9).similar(train[12], 5)[1:]
    assert titles(explorer)[2:6] == [f"{m.label}\n{m.distance:,.0f}" for m in others]
    assert np.allclose(explorer.figure.axes[-1].lines[0].get_ydata()[1::3], model.weights[12, :9])


def test_the_mixer_says_how_far_the_face_has_moved(model):
    panel = ek.widgets.mixer(model)
    for control in panel.controls.values():
        control.value = 0
    assert " 0.0 " in panel.result
    panel.controls["eigenface_1"].value = 2
    assert " 0.0 " not in panel.result
