import json
import re
import shutil
import subprocess
import sys
from typing import NamedTuple

import numpy as np
import pytest

import eigenkit as ek
from eigenkit_tools.commands import COMMANDS, lab, main
from tests.support import making
from tests.support.making import pgm

pytestmark = pytest.mark.slow


class Result(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    making.folder(tmp_path / "gallery", making.people(8))
    making.archive(tmp_path / "gallery", making.people(8))
    cat = (ek.DATA / "non_faces/cat.png").read_bytes()
    making.folder(tmp_path / "probes", {"a.pgm": pgm(2, 6), "cat.png": cat})
    return lambda line: Result(main(line.split()), *capsys.readouterr())


def test_match_names_the_person_and_lists_the_nearest_photos(run):
    code, out, _ = run("match probes/a.pgm gallery --top 3")
    assert code == 0
    assert "a.pgm: s2." in out
    assert len(out.splitlines()) == 1 + 3


def test_match_exits_with_1_if_any_probe_has_no_match(run):
    assert run("match probes gallery").code == 1
    assert run("match probes gallery --threshold 1e6").code == 0


def test_json_is_the_same_from_folder_zip_and_model(run):
    run("export gallery out")
    galleries = "gallery", "gallery.zip", "out/model.npz"
    first, *others = (json.loads(run(f"match probes {g} --json").out) for g in galleries)
    assert others == [first, first]
    assert [list(row) for row in first] == [
        ["probe", "label", "nearest", "distance", "threshold"]
    ] * 2
    assert [row["label"] for row in first] == ["s2", None]


def test_match_normalises_unless_told_not_to(run, tmp_path):
    (tmp_path / "dim.png").write_bytes(making.saved(np.asarray(making.photo(2)) // 2))
    assert run("match dim.png gallery").code == 0
    assert run("match dim.png gallery --no-normalize").code == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("match missing.png gallery", "missing.png"),
        ("match probes missing", "missing"),
        ("match probes missing.npz", "missing.npz"),
        ("match probes probes/a.pgm", "a.pgm"),
        ("match probes gallery -k 99", "99"),
        ("match probes gallery -k many", "-k"),
        ("match probes gallery --threshold nan", "--threshold"),
        ("match probes gallery --top 0", "--top"),
        ("match probes gallery --max-images 3", "calibrate"),
        ("match probes gallery --colour", "--colour"),
        ("match probes", "GALLERY"),
        ("export gallery gallery/out", "inside"),
        ("export gallery probes/a.pgm", "a.pgm"),
        ("handout probes/a.pgm", "a.pgm"),
        ("app missing", "missing"),
        ("", "COMMAND"),
    ],
)
def test_an_error_is_one_line_that_names_its_cause(run, line, message):
    code, out, err = run(line)
    (error,) = (line for line in err.splitlines() if not re.match(r"\d+ photos of", line))
    assert code == 2
    assert out == ""
    assert message in error


def test_export_writes_the_models_pictures(run, tmp_path):
    out = tmp_path / "out"
    assert run("export gallery out -k 5 --no-normalize").code == 0
    model = ek.load_model(out / "model.npz")
    assert np.abs(ek.read_image(out / "average.png") - model.mean).max() <= 0.5
    assert len(list(out.glob("eigenfaces/*.png"))) == 5
    rebuilt = np.array([ek.read_image(p) for p in sorted(out.glob("reconstructions/*.png"))])
    assert np.abs(rebuilt - model.reconstruct(model.faces).clip(0, 255)).max() <= 0.5


def test_export_replaces_an_earlier_one_only_when_told_to(run, tmp_path):
    out = making.folder(tmp_path / "out", {"notes.txt": b"mine"})
    run("export gallery out -k 5")
    assert "--overwrite" in run("export gallery out -k 3").err
    assert ek.load_model(out / "model.npz").k == 5
    run("export gallery out -k 3 --overwrite")
    assert ek.load_model(out / "model.npz").k == 3
    assert (out / "notes.txt").read_bytes() == b"mine"


def test_an_option_cannot_change_a_saved_model(run):
    run("export gallery out -k 5")
    code, _, err = run("match probes out/model.npz --drop 1")
    assert code == 2
    assert "--drop" in err


def test_overwriting_leaves_no_picture_of_a_removed_person(run, tmp_path):
    run("export gallery out")
    making.folder(tmp_path / "out", {"reconstructions/mine.png": b"mine"})
    shutil.rmtree(tmp_path / "gallery/s3")
    assert run("export gallery out --overwrite").code == 0
    names = [path.name for path in tmp_path.glob("out/*/*")]
    assert len(names) == 27 + 28 + 1
    assert "mine.png" in names
    assert "s3" not in "".join(names)

    making.folder(tmp_path / "out", {"reconstructions/99_eve_1.png": b"older"})
    code, _, err = run("export gallery out --overwrite -k 2")
    assert code == 2
    assert "99_eve_1.png" in err
    assert ek.load_model("out/model.npz").k == 27


def test_it_says_who_was_found_and_takes_labels(run):
    for line in ("match probes gallery --json", "export gallery out"):
        assert run(line).err.startswith("32 photos of 8 people: s1 4, s2 4,")
    code, _, err = run("match probes gallery --labels (s)")
    assert code == 2
    assert "1 person: s 32" in err


@pytest.mark.parametrize(("people", "k"), [(8, 31), (20, 50)])
def test_k_defaults_to_50_or_the_rank(run, tmp_path, people, k):
    making.folder(tmp_path / "gallery", making.people(people))
    run("export gallery out")
    assert ek.load_model("out/model.npz").k == k


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command, capsys):
    with pytest.raises(SystemExit):
        main([command, "--help"])
    assert f"examples:\n  eigenkit {command}" in capsys.readouterr().out


def test_a_reader_that_stops_early_causes_no_message(run):
    command = [sys.executable, "-m", "eigenkit", "match", "gallery", "gallery", "--top", "9"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert b"pipe" not in process.stderr.read().lower()
        assert process.wait() == 141


@pytest.mark.parametrize(
    ("line", "folder", "passed_on"),
    [
        ("--browser firefox", "None", []),
        ("--ip 127.0.0.1 mine", "mine", ["--ip=127.0.0.1"]),
        (
            "--debug mine --ServerApp.port_retries 0",
            "mine",
            ["--debug", "--ServerApp.port_retries=0"],
        ),
        ("--no-browser mine", "mine", []),
    ],
)
def test_an_options_value_is_not_the_folder(run, monkeypatch, line, folder, passed_on):
    monkeypatch.setattr(lab, "run", lambda args: print(args.folder, args.passed_on))
    assert run(f"lab {line}").out == f"{folder} {passed_on}\n"


@pytest.mark.parametrize("place", ["", "tools", "my-photos/me"])
def test_lab_inside_a_course_opens_that_course(run, tmp_path, monkeypatch, place):
    assert lab.usual_folder().name == "eigenfaces-course"
    run("handout week")
    (tmp_path / "week" / place).mkdir(parents=True, exist_ok=True)
    monkeypatch.chdir(tmp_path / "week" / place)
    assert lab.usual_folder().samefile(tmp_path / "week")


def test_import_leaves_drawing_and_detection_for_later():
    code = "import sys, eigenkit; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"matplotlib", "ipywidgets", "cv2", "IPython", "tqdm"} & set(loaded)
