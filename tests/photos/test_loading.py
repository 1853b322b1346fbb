"""Folders and zips, as people really keep them."""

import itertools
import shutil
import sys
import unicodedata
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from tqdm import tqdm

import eigenkit as ek
from eigenkit.photos import bundled, files, reader
from eigenkit.photos.files import File
from tests.support import making
from tests.support.making import people, pgm, photo, saved


@pytest.fixture(params=[making.folder, making.archive])
def make(request, tmp_path):
    return lambda contents: request.param(tmp_path / "my set [1]", contents)


def distinct(*names):
    return {name: pgm(person) for person, name in enumerate(names, start=1)}


def test_strays_are_ignored(make, tmp_path):
    strays = {
        ".hidden.pgm": pgm(9),
        "__MACOSX/s1/._1.pgm": b"\0\5\x16\7",
        "s1/x.pgm.bad": pgm(9, 2),
        "s1/.ipynb_checkpoints/1-checkpoint.pgm": pgm(),
        "s1/Thumbs.db": b"\xd0\xcf\x11\xe0" + bytes(600),
        "README": b"Some faces",
        "lists/pairs.txt": b"P1 P2\n",
        "folder.ico": saved(photo(), "ICO"),
    }
    root = make(people(2, 2) | strays)
    before = set(tmp_path.rglob("*"))
    faces = ek.load_faces(root)
    assert list(faces.names) == list(people(2, 2))
    assert faces.notices == ()
    assert set(tmp_path.rglob("*")) == before


@pytest.mark.parametrize(
    "labels",
    [
        {"all/2020/amy/1.pgm": "amy", "all/bo/x.pgm": "bo"},
        {"amy2.pgm": "amy", "Billy_Joel_0001.pgm": "Billy Joel", "bo (3).pgm": "bo"},
        {"wrap/amy1.pgm": "amy", "wrap/bo1.pgm": "bo"},
        {
            "subject01.happy": "subject01",
            "subject01.sad": "subject01",
            "subject02.sad": "subject02",
        },
        {"s1/a.pgm": "s1", "s2/a.pgm": "s2", "s10/a.pgm": "s10"},
        {"a b/[x].pgm": "a b", "~c/~1.pgm": "~c"},
    ],
)
def test_labels_and_order(make, labels):
    faces = ek.load_faces(make(distinct(*reversed(labels))))
    assert list(zip(faces.names, faces.labels)) == list(labels.items())


def test_one_person_however_the_accent_is_spelt(make):
    apart = unicodedata.normalize("NFD", "José")
    root = make(distinct("José_1.pgm", f"{apart}_2.pgm", "amy_1.pgm"))
    assert list(ek.load_faces(root, pattern=apart).labels) == ["José", "José"]


def test_selection_keeps_the_labels(make):
    root = make(distinct("amy1.pgm", "bo1.pgm", "bo2.pgm", "bo3.pgm"))
    faces = ek.load_faces(root, pattern="^bo", max_images=2)
    assert list(zip(faces.names, faces.labels)) == [("bo1.pgm", "bo"), ("bo2.pgm", "bo")]


@pytest.mark.skipif(sys.platform == "win32", reason="only an administrator can make a link there")
def test_links_back_into_the_set_are_ignored(tmp_path):
    root = making.folder(tmp_path, people(3, 2))
    for name, target in {"a link": "s1", "z link": "s2", "s3/up": "."}.items():
        (root / name).symlink_to(root / target, target_is_directory=True)
    assert list(ek.load_faces(root).names) == list(people(3, 2))


def test_home_is_expanded(tmp_path, monkeypatch):
    making.folder(tmp_path / "set", people(2, 1))
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    assert len(ek.load_faces("~/set")) == 2


def test_all_damaged_files_are_named_at_once(make):
    root = make(people(2, 2) | {"s1/empty.jpg": b"", "s2/short.pgm": pgm()[:99]})
    with pytest.raises(ek.InputError, match="empty.jpg.*short.pgm.*skip_damaged=True"):
        ek.load_faces(root)
    faces = ek.load_faces(root, skip_damaged=True)
    assert len(faces) == 4
    assert "short.pgm" in faces.notices[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"pattern": "zebra"}, "matches no image"),
        ({"pattern": "*.pgm"}, "not a regular expression"),
        ({"max_images": 0}, "max_images"),
        ({"size": (1, 2, 3)}, "size"),
        ({"crop": "tight"}, "crop"),
    ],
)
def test_bad_options(make, options, message):
    with pytest.raises(ek.InputError, match=message):
        ek.load_faces(make(people(2, 1)), **options)


def test_nothing_to_load(make, tmp_path):
    with pytest.raises(ek.InputError, match="holds no images"):
        ek.load_faces(make({"notes.txt": b"hello"}))
    with pytest.raises(ek.InputError, match="nowhere does not exist"):
        ek.load_faces(tmp_path / "nowhere")


def test_identical_photos_are_reported(make, caplog):
    ek.load_faces(make(people(2, 1) | {"s2/copy.png": saved(photo())}))
    assert "s1/1.pgm = s2/copy.png" in caplog.text


def test_with_no_cropping_a_few_odd_sizes_are_left_out(make, caplog):
    root = make(people(3, 3) | {"s1/room.png": saved(making.snapshot())})
    faces = ek.load_faces(root, crop="none")
    assert faces.images.shape == (9, 112, 92)
    assert "s1/room.png" in caplog.text


def test_a_windows_zip(tmp_path):
    path = making.archive(tmp_path / "set", {"Jos?/1.pgm": pgm(), "Zo!/1.pgm": pgm(2)})
    path.write_bytes(path.read_bytes().replace(b"Jos?/", b"Jos\x82/").replace(b"Zo!/", b"Zo\x89/"))
    assert ek.load_faces(path).people == ["José", "Zoë"]


@pytest.mark.parametrize(
    ("name", "advice"),
    [
        ("a.tar.gz", "Unpack"),
        ("a.mat", "loadmat"),
        ("a.npy", "np.load"),
        ("a.NPZ", "ek.Faces"),
        ("a.csv", "labels"),
    ],
)
def test_other_hand_outs_are_told_what_they_are(tmp_path, name, advice):
    making.folder(tmp_path, {name: b"\1\2"})
    for read, path in [(ek.load_faces, name), (ek.read_image, name), (ek.load_faces, "")]:
        with pytest.raises(ek.InputError, match=f"{name}.*{advice}"):
            read(tmp_path / path)


def test_size_trims_and_never_squeezes(make):
    faces = ek.load_faces(make(people(2, 1)), size=92)
    assert np.array_equal(faces[0], np.asarray(photo())[10:102])


def test_a_zip_bomb_is_refused_unread(tmp_path, monkeypatch):
    root = making.archive(tmp_path / "bomb", {"a.pgm": bytes(files.HARMLESS_BYTES + 1)})
    monkeypatch.setattr(zipfile.ZipFile, "open", lambda *_: pytest.fail("a member was opened"))
    with pytest.raises(ek.InputError, match="bomb.zip expands"):
        ek.load_faces(root)


def test_damaged_zips_give_faces_or_a_named_error(tmp_path):
    path = making.archive(tmp_path / "set", people(2, 1))
    content, random = path.read_bytes(), np.random.default_rng(0)
    for attempt in range(60):
        damaged = bytearray(content)
        damaged[-random.integers(1, (150, len(content))[attempt % 2])] = random.integers(256)
        path.write_bytes(damaged)
        try:
            assert ek.load_faces(path, crop="none").shape == (112, 92)
        except ek.InputError as error:
            assert "set.zip" in str(error)


def test_names_cannot_steer_a_terminal(tmp_path):
    with pytest.raises(ek.InputError) as caught:
        ek.load_faces(making.archive(tmp_path / "set", {"\x1b[2J\n.png": b""}))
    assert str(caught.value).isprintable()


@pytest.fixture
def slow_clock(monkeypatch):
    """Make the progress bar believe that each photo takes a second."""
    monkeypatch.setattr("tqdm.std.time", itertools.count().__next__)


def read_two_files(monkeypatch, in_notebook=False):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setattr(reader, "_is_in_notebook", lambda: in_notebook)
    list(reader.Reader().each(File.read, [File.holding(b"", "a"), File.holding(b"", "b")]))


def test_a_long_load_shows_progress(capsys, monkeypatch, slow_clock):
    read_two_files(monkeypatch)
    assert "2/2" in capsys.readouterr().err


def test_the_progress_bar_leaves_other_bars_as_they_were(monkeypatch):
    monkeypatch.setattr(tqdm, "monitor_interval", 10)
    before = dict(vars(tqdm))
    read_two_files(monkeypatch)
    assert dict(vars(tqdm)) == before


def test_the_progress_bar_starts_no_thread_because_a_browser_has_none(monkeypatch):
    started = []
    monkeypatch.setattr(tqdm, "monitor", None)
    monkeypatch.setattr("threading.Thread.start", lambda thread: started.append(thread))
    read_two_files(monkeypatch)
    assert started == []


def test_in_a_notebook_progress_does_not_look_like_an_error(capsys, monkeypatch, slow_clock):
    read_two_files(monkeypatch, in_notebook=True)
    printed = capsys.readouterr()
    assert "2/2" in printed.out
    assert printed.err == ""


def test_the_bundled_faces_are_those_that_loading_their_folder_gives():
    direct, general = ek.load_faces(), ek.load_faces(ek.DATA / "orl", crop="none")
    for name in "pixels", "names", "labels", "originals":
        assert np.array_equal(getattr(direct, name), getattr(general, name))
        assert getattr(direct, name).dtype == getattr(general, name).dtype
    for name in "framing", "notices", "question", "bundled":
        assert getattr(direct, name) == getattr(general, name)


def test_changing_the_bundled_labels_does_not_reach_the_next_load():
    with suppress(ValueError):  # they may be read-only
        ek.load_faces().labels[0] = "amy"
    assert ek.load_faces().labels[0] == "s1"


def test_one_picture_is_not_called_a_broken_zip(tmp_path):
    making.photo().save(tmp_path / "sheet.gif")
    with pytest.raises(ek.InputError, match="sheet.gif is one picture"):
        ek.load_faces(tmp_path / "sheet.gif")


def test_the_advice_for_matlabs_columns_gives_upright_faces(faces):
    columns = np.stack([face.ravel(order="F") for face in faces[:3]], axis=1)
    with pytest.raises(ek.InputError, match='MATLAB.*order="F"'):
        ek.Faces(columns)
    assert np.array_equal(columns.T.reshape(-1, 112, 92, order="F"), faces[:3].images)


def test_a_changed_file_among_the_bundled_faces_is_read_and_checked(tmp_path, monkeypatch):
    copy = shutil.copytree(bundled.ORL, tmp_path / "orl")
    monkeypatch.setattr(bundled, "ORL", copy)
    load = bundled.load_orl.__wrapped__  # without its cache
    assert load().bundled

    photo = copy / "s2/3.pgm"
    photo.write_bytes(photo.read_bytes()[:-1] + b"\x01")
    faces = load()
    assert not faces.bundled
    assert faces[12][-1, -1] == 1

    photo.write_bytes(photo.read_bytes()[:-1])
    with pytest.raises(ek.InputError, match=r"3\.pgm is truncated"):
        load()
