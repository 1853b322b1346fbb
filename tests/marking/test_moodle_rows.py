"""Each mark goes to the right row of a Moodle worksheet, and only for the work handed in."""

import csv
import os
import zipfile
from datetime import datetime
from pathlib import Path

import pytest

from tests.marking import small

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("not_run")]

ENGLISH = "Identifier,Full name,Status,Group,Grade,Maximum grade,Last modified (submission)"
GERMAN = "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Zuletzt geändert (Abgabe)"
FRENCH = "Identifiant,Nom complet,Statut,Groupe,Note,Note maximale,Dernière modification"
SUBMITTED = "Submitted for grading -  - "
EARLY = "Monday, 12 October 2020, 9:00 AM"
NOON = datetime(2020, 10, 12, 12, 0, 30)


def row(number, name="Al A", group="", status=SUBMITTED, changed=EARLY):
    return [f"Participant {number}", name, status, group, "", "20.00", changed]


def download(folders, saved=NOON, packed=NOON, essay="It is linear."):
    with zipfile.ZipFile("in.zip", "w") as archive:
        for number, folder in enumerate(folders):
            name = f"{folder}_assignsubmission_file/a.ipynb"
            content = small.work(f"s{number}", essay=essay)
            archive.writestr(zipfile.ZipInfo(name, packed.timetuple()[:6]), content)
    os.utime("in.zip", (saved.timestamp(), saved.timestamp()))


@pytest.fixture
def grades(mark):
    """Gives the folders the totals 10, 11 and so on. Returns the marks to upload, by number."""

    def run(rows, headings=ENGLISH):
        for total, file in enumerate(mark(source="in.zip"), start=10):
            small.type_in(file, total=str(total))
        table = [headings.split(","), *rows]
        column = table[0][4]
        if not any(one[3] for one in rows):
            table = [one[:3] + one[4:] for one in table]
        with Path("book.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows(table)
        mark("--gradebook", "book.csv", "--column", column, source="in.zip")
        with Path("out/upload/grades.csv").open(encoding="utf-8", newline="") as stream:
            marked = [one for one in csv.DictReader(stream) if one[column]]
        found = {int(one[table[0][0]].split()[-1]): int(one[column]) for one in marked}
        with zipfile.ZipFile("out/upload/feedback.zip") as archive:
            assert {int(name.split("_")[1]) for name in archive.namelist()} == found.keys()
        return found

    return run


@pytest.mark.parametrize(
    ("folder", "group", "other"),
    [
        ("Lab 1-11", "Lab 1-11", "Lab 11-1"),
        ("Salt amp; Pepper", "Salt & Pepper", "Salt Pepper 2"),
        ("Salt amp; Pepper", "Salt &amp; Pepper", "SaltPepper"),
        ("Team Al A", "Team Al A", "Team Bo B"),
        ("C++", "C++", "C#"),
        ("red", "red", "Red"),
        ("Amys team 12", "Amy's_team: 1/2", "Amy's team 1.2"),
        ("Why_ Not", "Why? Not", "WhyNot"),
    ],
)
def test_a_group_is_known_by_moodles_spelling_of_its_folder(grades, folder, group, other):
    download([f"{folder}_8"])
    assert grades([row(1, group=group), row(2, group=group), row(8, group=other)]) == {1: 10, 2: 10}


def test_a_folder_that_fits_two_groups_is_asked_about(grades, capsys):
    download(["Lab 12_8"])
    assert grades([row(1, group="Lab 1/2"), row(2, group="Lab 12")]) == {}
    assert "fits the groups Lab 1/2, Lab 12. Rename" in capsys.readouterr().out


def test_two_groups_with_one_name_get_neither_mark(grades, capsys):
    download(["Red_8", "Red_9"])
    assert grades([row(1, group="Red"), row(2, group="Red")]) == {}
    assert capsys.readouterr().out.count("also fits another submission") == 2


def test_the_right_number_with_another_name_is_left_out(grades, capsys):
    download(["Ali_1", "Bo B_2"])
    assert grades([row(1, "li"), row(2, "Bo B")]) == {2: 11}
    assert "Ali: line 2 has their number, but another name" in capsys.readouterr().out


@pytest.mark.parametrize("headings", [GERMAN, FRENCH])
def test_groups_and_drafts_in_another_language(grades, capsys, headings):
    download(["Blau_2", "Gelb_9", "Rot_1"])
    members = [(1, "Rot", "Abgegeben"), (2, "Rot", "Abgegeben"), (3, "Blau", "Abgegeben - spät")]
    members += [(4, "Gelb", "Entwurf"), (5, "Grün", "Keine Abgabe")]
    rows = [row(number, "Al A", group, status, "Montag") for number, group, status in members]
    assert grades(rows, headings) == {1: 12, 2: 12, 3: 10}
    printed = capsys.readouterr().out
    assert 'Gelb: Moodle says "Entwurf"' in printed
    assert "no dates in English" in printed


@pytest.mark.parametrize("status", ["Draft (not submitted)", "Reopened", "No submission"])
@pytest.mark.parametrize("rest", [" - Graded", " – Graded", " -  - "])
def test_work_that_is_not_handed_in_is_held_back(grades, capsys, status, rest):
    download(["Al A_1", "Bo B_2"])
    assert grades([row(1, status=f"{status}{rest}"), row(2, "Bo B")]) == {2: 11}
    assert f'Al A: Moodle says "{status}"' in capsys.readouterr().out


@pytest.mark.parametrize(
    "changed",
    [
        "Monday, 12 October 2020, 12:00 PM",
        "Monday, 12 October 2020, 14:05",
        "Tuesday, October 13, 2020, 1:05\u202fAM",
    ],
)
def test_work_that_changed_after_the_download_waits_for_a_new_one(grades, capsys, changed):
    rows = [row(1, changed=changed), row(2, "Bo B")]
    download(["Al A_1", "Bo B_2"])
    assert grades(rows) == {2: 11}
    assert "you downloaded it at 2020-10-12 12:00" in capsys.readouterr().out
    later = datetime(2020, 10, 14)
    download(["Al A_1", "Bo B_2"], saved=later, packed=later)
    assert grades(rows) == {1: 10, 2: 11}


def test_a_date_that_cannot_be_read_is_no_proof_that_the_work_is_current(grades, capsys):
    download(["Al A_1", "Bo B_2"])
    assert grades([row(1, changed="12/10/20"), row(2, "Bo B")]) == {2: 11}
    assert "line 2 does not say when they handed in" in capsys.readouterr().out


def test_a_download_of_one_student_says_nothing_about_the_others(grades, mark):
    download(["Al A_1", "Bo B_2"])
    mark(source="in.zip")
    later = datetime(2020, 10, 14)
    download(["Al A_1"], saved=later, packed=later, essay="It is not linear.")
    changed = "Tuesday, 13 October 2020, 9:00 AM"
    assert grades([row(1, changed=changed), row(2, "Bo B", changed=changed)]) == {1: 10}


def test_neither_a_servers_time_zone_nor_a_copy_moves_the_time_of_the_download(grades):
    rows = [row(1, changed="Monday, 12 October 2020, 2:05 PM"), row(2, "Bo B")]
    download(["Al A_1", "Bo B_2"], saved=datetime(2020, 10, 20))
    assert grades(rows) == {2: 11}
    download(["Al A_1", "Bo B_2"], saved=datetime(2020, 10, 12, 14, 10))
    assert grades(rows) == {1: 10, 2: 11}


def test_late_work_gets_its_mark_and_a_note_until_an_extension_is_given(grades, mark):
    def notes():
        return [one["notes"] for one in mark(source="in.zip").values()]

    download(["Al A_1", "Bo B_2"])
    late = row(1, status="Submitted for grading - 2 days 3 hours late - Graded")
    assert grades([late, row(2, "Bo B")]) == {1: 10, 2: 11}
    assert ["it was 2 days 3 hours late." in note for note in notes()] == [True, False]
    grades([row(1), row(2, "Bo B")])
    assert "late" not in notes()[0]
