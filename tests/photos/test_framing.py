"""Crops and snapshots, with the detector and without it."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

import eigenkit as ek
from eigenkit.photos import cropping, detection, kept_frames
from eigenkit.photos.cropping import USUAL_PLACE, Frame
from eigenkit.photos.files import FRAMES_FILE, File
from eigenkit.photos.framing import Outcome
from tests.support import making
from tests.support.making import saved, snapshot, turned

pytestmark = pytest.mark.slow

PEOPLE = 4, 13, 21, 32
# Where `snapshot` puts the face.
TRUE_FRAME = Frame(
    (300 + 230 * USUAL_PLACE.x) / 800, (120 + 280 * USUAL_PLACE.y) / 600, 230 * 0.99 / 600
)
WALL = saved(Image.new("L", (800, 600), 90))


def likeness(first, second):
    return np.corrcoef(np.ravel(first), np.ravel(second))[0, 1]


@pytest.fixture
def make(tmp_path):
    return lambda contents: making.folder(tmp_path / "photos", contents)


def test_place_size_orientation_and_tilt_barely_change_the_crop(make):
    photos = {}
    for p in range(1, 11):
        sideways = snapshot(p, zoom=3.4, corner=(40, 30)).rotate(90, expand=True)
        photos |= {
            f"{p}/a.jpg": saved(snapshot(p), "JPEG"),
            f"{p}/b.jpg": saved(sideways, "JPEG", exif=turned(6)),
            f"{p}/c.png": saved(snapshot(p, zoom=1.5, corner=(500, 700), size=(700, 900))),
            f"{p}/d.png": saved(snapshot(p).rotate(12, Image.Resampling.BICUBIC, fillcolor=45)),
        }
    crops = ek.load_faces(make(photos)).images.reshape(10, 4, -1)
    likenesses = [[likeness(first, other) for other in others] for first, *others in crops]
    assert np.mean(likenesses, axis=0).min() > 0.85  # a mean, as the eyes are sometimes missed


def test_the_largest_face_is_taken():
    group = snapshot(4)
    group.paste(making.photo(13), (40, 40))
    assert detection.find_face(group)[0][:2] == pytest.approx(TRUE_FRAME[:2], abs=0.03)


def test_no_face_is_left_out_by_name(make, caplog):
    faces = ek.load_faces(make({"a.png": saved(snapshot(4)), "wall.png": WALL}))
    assert list(faces.names) == ["a.png"]
    assert "wall.png. No face" in caplog.text


def test_crop_overrides_the_detector(make):
    faces = ek.load_faces(make({"wall.png": WALL}), crop="centre", size=(30, 20))
    assert np.array_equal(faces[0], np.full((30, 20), 90))


def test_a_saved_model_frames_probes_like_its_gallery(tmp_path):
    photos = {f"s{p}/{n}.png": saved(snapshot(p, n)) for p in PEOPLE for n in (1, 2)}
    root = making.folder(tmp_path / "photos", photos)
    ek.fit(ek.load_faces(root, size=(60, 50)), normalize=True).save(tmp_path / "m.npz")
    model = ek.load_model(tmp_path / "m.npz")
    answer = model.identify(root / "s13/2.png")
    assert (answer.label, answer.distance, answer.framing.name) == ("s13", 0, "EXACT")
    moved = np.asarray(snapshot(21, zoom=2, corner=(20, 300)))
    assert model.identify(moved).nearest.label == "s21"


def test_a_snapshot_against_the_bundled_faces_is_rough(model):
    answers = model.identify([np.asarray(snapshot(person)) for person in PEOPLE])
    assert [answer.nearest.label for answer in answers] == [f"s{person}" for person in PEOPLE]
    assert {answer.framing for answer in answers} == {Outcome.ROUGH}


def test_a_missed_face_gets_no_name_at_any_threshold(model):
    answer = model.identify(np.tile(np.linspace(20, 200, 800), (600, 1)), threshold=1e9)
    assert answer.label is None
    assert answer.framing is Outcome.NO_FACE


def test_cut_undoes_the_pasting():
    assert likeness(cropping.cut(snapshot(), TRUE_FRAME), making.photo()) > 0.99


def test_without_a_detector_the_message_says_what_to_do(make, model, no_detector):
    with pytest.raises(ek.InputError, match="ek.framer.*pip install"):
        ek.load_faces(make({"a.png": saved(snapshot())}))
    with pytest.raises(ek.InputError, match="pip install"):
        model.identify(np.asarray(snapshot()))


def test_an_opencv_without_cascades_counts_as_none(make, monkeypatch):
    import cv2

    monkeypatch.delattr(cv2, "CascadeClassifier")
    monkeypatch.setattr(detection, "_cascade", detection._cascade.__wrapped__)
    with pytest.raises(ek.InputError, match="this OpenCV has none.*uninstall"):
        ek.load_faces(make({"a.png": saved(snapshot())}))


def test_in_a_browser_the_advice_is_the_framer_and_not_pip(make, model, no_detector, monkeypatch):
    root = make({"a.png": saved(snapshot())})
    monkeypatch.setattr(detection, "sys", SimpleNamespace(platform="emscripten"))
    for call in (lambda: ek.load_faces(root), lambda: model.identify(root / "a.png")):
        with pytest.raises(ek.InputError, match="framer") as caught:
            call()
        assert "pip install" not in str(caught.value)


def test_a_kept_frame_needs_no_detector(make, no_detector):
    root = make({"a.png": saved(snapshot())})
    kept_frames.keep(File.at(root / "a.png"), TRUE_FRAME)
    assert likeness(ek.load_faces(root)[0], making.photo()) > 0.99


def test_a_correction_follows_its_photo_and_serves_probes(tmp_path, model):
    root = making.folder(tmp_path, {"a.png": saved(snapshot(7))})
    kept_frames.keep(File.at(root / "a.png"), TRUE_FRAME)
    answer = model.identify((root / "a.png").rename(root / "b.png"))
    assert answer.nearest.name == "s7/1.pgm"
    assert answer.framing is Outcome.BY_HAND
    (root / "b.png").write_bytes(WALL)
    assert kept_frames.recall(File.at(root / "b.png")) is None


@pytest.mark.parametrize(
    ("stored", "message"), [(b"{", "damaged"), (b'{"format_version": 99}', "newer eigenkit")]
)
def test_an_unreadable_frames_file_is_not_blamed_on_the_photos(tmp_path, stored, message):
    making.folder(tmp_path, {"a.png": WALL, FRAMES_FILE: stored})
    with pytest.raises(kept_frames.UnreadableFrames, match=f"frames.json.*{message}"):
        ek.load_faces(tmp_path, skip_damaged=True)


def in_a_room(person, number):
    room = Image.linear_gradient("L").rotate(90 * number).resize((480, 360))
    room.paste(making.photo(person, number).resize((138, 168)), (130 + 20 * number, 110))
    return saved(room)


WEBCAM = {f"s{p}/{n}.png": in_a_room(p, n) for p in PEOPLE for n in (1, 2)}


@pytest.mark.parametrize(
    ("photos", "method", "shape"),
    [
        (WEBCAM, "face", (112, 92)),
        (WEBCAM | {"s4/crop.pgm": making.pgm(4, 3)}, "face", (112, 92)),
        (
            {f"s{p}/1.png": saved(making.photo(p).resize((736, 896))) for p in PEOPLE},
            "whole",
            (512, 421),
        ),
        (
            {
                f"s{p}/1.png": saved(making.photo(p).crop((14, 34, 76 + p % 3, 104)))
                for p in range(1, 8)
            },
            "whole",
            (70, 63),
        ),
        (
            {f"s{p}/1.png": saved(making.photo(p).resize((46 * p, 56 * p))) for p in range(1, 6)},
            "whole",
            (168, 138),
        ),
    ],
    ids=["webcam", "webcam and a crop", "large crops", "tight crops", "crops of many sizes"],
)
def test_what_the_pictures_show_decides(tmp_path, photos, method, shape):
    faces = ek.load_faces(making.folder(tmp_path, photos))
    assert (faces.framing.method, faces.shape, len(faces)) == (method, shape, len(photos))


def test_snapshots_among_crops_are_framed_like_them(tmp_path):
    mine = {f"me/{n}.png": saved(snapshot(21, n)) for n in (1, 2, 3)}
    faces = ek.load_faces(making.folder(tmp_path, making.people(4, 3) | mine))
    assert np.array_equal(faces[3], making.photo())
    assert "me/1.png, me/2.png, me/3.png" in faces.notices[0]
    for mine in faces[:3]:
        face, _ = detection.find_face(cropping.picture_of(mine), align_eyes=False)
        assert face[:3] == pytest.approx(USUAL_PLACE[:3], abs=0.12)


def test_without_a_detector_size_decides_and_the_kit_says_so(tmp_path, no_detector):
    faces = ek.load_faces(making.folder(tmp_path, WEBCAM))
    assert faces.shape == (360, 480)
    assert "no face detector" in faces.notices[0]
    assert ek.load_faces().notices == ()


def test_a_group_photo_waits_for_a_frame(tmp_path, model):
    group = snapshot(4)
    group.paste(making.photo(13).resize((210, 256)), (30, 60))
    root = making.folder(tmp_path, {"s4/1.png": saved(snapshot(4, 2)), "s4/2.png": saved(group)})
    assert "s4/2.png. There are several faces" in ek.load_faces(root).notices[0]
    assert model.identify(root / "s4/2.png").framing is Outcome.SEVERAL_FACES
    kept_frames.keep(File.at(root / "s4/2.png"), TRUE_FRAME)
    assert likeness(ek.load_faces(root)[1], making.photo(4)) > 0.99


def test_a_kept_frame_holds_in_a_zip_and_for_a_probe_of_the_gallerys_size(tmp_path, model):
    root = making.folder(tmp_path / "set", {"a/1.png": saved(snapshot(7).resize((92, 112)))})
    kept_frames.keep(File.at(root / "a/1.png"), Frame(0.5, 0.45, 0.3))
    framed = ek.load_faces(root)
    assert np.array_equal(ek.load_faces(shutil.make_archive(root, "zip", root))[0], framed[0])
    assert likeness(model.prepare(root / "a/1.png"), framed[0]) > 0.9
    assert framed.with_images(framed.images + 1).framing.method == "face"


def test_frames_kept_at_the_same_moment_all_hold(tmp_path):
    root = making.folder(tmp_path, making.people(1, 8))
    files = [File.at(path) for path in root.glob("s1/*")]
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda file: kept_frames.keep(file, TRUE_FRAME), files))
    assert [kept_frames.recall(file) for file in files] == [TRUE_FRAME] * 8


@pytest.mark.parametrize("has_detector", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_a_kept_frame_changes_only_its_own_photo(tmp_path, request, has_detector):
    files = making.people(3, 2)
    if has_detector:
        files["s4/1.png"] = saved(snapshot(4))  # this one is framed like the crops
    else:
        request.getfixturevalue("no_detector")
    before = ek.load_faces(making.folder(tmp_path, files))
    for name in before.names[:4]:
        kept_frames.keep(File.at(tmp_path / name), Frame(0.5, 0.5, 0.6))
    after = ek.load_faces(tmp_path)
    assert after.framing == before.framing
    is_same = [np.array_equal(*pair) for pair in zip(before, after, strict=True)]
    assert is_same == [False] * 4 + [True] * (len(files) - 4)
