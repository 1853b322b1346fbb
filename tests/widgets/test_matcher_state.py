"""After any sequence of actions, the matcher answers as a new model with the same choices does."""

from functools import cache

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

import eigenkit as ek
from eigenkit.photos.files import File
from eigenkit.widgets.tools.matcher_state import MatcherState
from tests.support import making

PEOPLE_IN = {"four": 4, "five": 5}
PROBES = ["s1/1.png", "s3/2.png", "s5/3.png"]  # the last is only in the gallery of five


def small_photo(person, number):
    return making.saved(making.photo(person, number).reduce(4))


@cache
def fresh_model(gallery, normalize):
    return ek.fit(ek.load_faces(gallery), normalize=normalize)


class MatcherActions(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.state = MatcherState(gallery_path="four")
        self.state.read_files()
        self.gallery = "four"
        self.normalize = True
        self.face_space = ("four", True)  # the last one that could be loaded
        self.k = 50
        self.probe = None
        self.threshold = None
        self.was_reset = False

    def expect_reset_in_another_face_space(self):
        if self.gallery not in PEOPLE_IN or self.face_space == (self.gallery, self.normalize):
            return
        self.face_space = (self.gallery, self.normalize)
        if self.threshold is not None:
            self.threshold = None
            self.was_reset = True

    def expect_threshold(self, threshold):
        self.threshold = threshold
        self.was_reset = False

    @rule(gallery=st.sampled_from([*PEOPLE_IN, "missing"]))
    def choose_gallery(self, gallery):
        self.state.choose_gallery(gallery)
        self.gallery = gallery
        self.expect_reset_in_another_face_space()

    @rule(normalize=st.booleans())
    def set_normalize(self, normalize):
        self.state.set_normalize(normalize)
        self.normalize = normalize
        self.expect_reset_in_another_face_space()

    @rule(labels=st.sampled_from(["", "folder"]))
    def choose_labels(self, labels):
        self.state.choose_labels(labels)

    @rule()
    def read_files(self):
        self.state.read_files()

    @rule(k=st.integers(1, 14))
    def choose_k(self, k):
        self.state.choose_k(k)
        self.k = k

    @rule(name=st.sampled_from(PROBES))
    def choose_probe(self, name):
        self.state.choose_probe(name)
        self.probe = name
        self.was_reset = False

    @rule()
    def upload(self):
        self.state.add_probe(File.holding(small_photo(2, 7), "me.png"))
        self.probe = "me.png (yours)"
        self.was_reset = False

    @rule(distance=st.integers(0, 3000))
    def type_threshold(self, distance):
        self.state.type_threshold(f"{distance:,}")
        self.expect_threshold(distance)

    @rule(distance=st.floats(0, 3000))
    def slide_threshold(self, distance):
        self.state.slide_threshold(distance)
        self.expect_threshold(distance)

    @rule()
    def tick_calibrated(self):
        self.state.set_calibrated(True)
        self.expect_threshold(None)

    @invariant()
    def it_is_calibrated_until_the_user_says_otherwise(self):
        assert self.state.calibrated == (self.threshold is None)

    @invariant()
    def it_says_when_it_has_reset_the_threshold(self):
        assert bool(self.state.reset_notice) == self.was_reset

    @invariant()
    def the_answer_is_that_of_a_fresh_model(self):
        if self.gallery == "missing":
            with pytest.raises(ek.InputError, match="missing"):
                self.state.answer()
            return
        model = fresh_model(self.gallery, self.normalize)
        model = model.truncated(min(self.k, model.k))
        if self.probe == "me.png (yours)":
            path = "me.png"
        elif self.probe in model.faces.names:
            path = f"{self.gallery}/{self.probe}"
        else:
            path = f"{self.gallery}/s1/1.png"
        expected = model.identify(path, self.threshold)
        found = self.state.answer().identification
        assert found.nearest.name == expected.nearest.name
        assert found.threshold == pytest.approx(expected.threshold)
        assert found.distance == pytest.approx(expected.distance, abs=1e-3)


@pytest.mark.slow
def test_any_sequence_of_actions(tmp_path, monkeypatch, no_detector):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "me.png").write_bytes(small_photo(2, 7))
    for name, count in PEOPLE_IN.items():
        numbers = [(person, n) for person in range(1, count + 1) for n in (1, 2, 3)]
        making.folder(tmp_path / name, {f"s{p}/{n}.png": small_photo(p, n) for p, n in numbers})
    quick = settings(
        max_examples=25, stateful_step_count=20, deadline=None, derandomize=True, database=None
    )
    run_state_machine_as_test(MatcherActions, settings=quick)
