"""release-1.0/ has two output folders that release 1.0 made, with their downloads and rubric."""

import shutil
import zipfile
from pathlib import Path

import pytest

from autograder.errors import GraderError
from autograder.gradebook.store import Store
from tests.gradebook.classroom import REVIEWS, work
from tests.support import autograder, grades, inside, write, zipped

RELEASE = Path(__file__).with_name("release-1.0")


def unpack(name, out):
    shutil.unpack_archive(RELEASE / f"{name}-out.zip", out)
    return out


@pytest.mark.parametrize("name", ["folders", "canvas"])
@pytest.mark.slow
def test_a_marked_folder_gives_the_same_grades(tmp_path, name):
    out = unpack(name, tmp_path / "out")
    before = {file: (out / file).read_bytes() for file in ("grades.csv", "manual.csv")}
    rubric = RELEASE / "rubric.yaml"
    printed = autograder("grade", RELEASE / f"{name}.zip", "--rubric", rubric, "--out", out)
    assert {file: (out / file).read_bytes() for file in before} == before
    assert "No total changed" in printed


def test_marks_keep_their_owners_when_the_class_changes_with_the_upgrade(room):
    unpack("folders", room.out)
    with zipfile.ZipFile(RELEASE / "folders.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    files = {name: b"1\n" if name.endswith(".py") else text for name, text in files.items()}
    write(room.folder, {"class.zip": zipped(inside("KIM", work()) | files)})
    printed = room.grade(room.folder / "class.zip")
    marks = {label: mark for label, mark in room.column(f"item:{REVIEWS}").items() if mark}
    assert marks == {"007": "9", "7": "3", "Kim (1)": "12", "kim (2)": "7.5", "Zoë": "10"}
    assert "kim (2): 80.3 -> 87.5" in printed
    changed = [label for label, row in grades(room.out).items() if "work changed" in row["flags"]]
    assert changed == ["kim (2)", "Zoë"]  # an override's code, and a write-up before the upgrade


def test_the_page_asks_for_one_run_first(tmp_path):
    with pytest.raises(GraderError, match="earlier release"):
        Store(unpack("canvas", tmp_path / "out")).students()
