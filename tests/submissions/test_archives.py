import bz2
import gzip
import io
import shutil
import struct
import subprocess
import sys
import tarfile
import zipfile

import pytest

from autograder.errors import UnreadableSubmission
from autograder.submissions.roster import read_roster
from autograder.submissions.work import read_work
from tests.programs import PROGRAM
from tests.submissions.uploads import CODE, RIGHT, rules, tarred, use_of, work_of
from tests.support import ROOT, inside, write, zipped


def nested(depth):
    files = RIGHT
    for level in range(depth):
        files = {f"hw{level}.zip": zipped(files)}
    return files


def zip_by(method, files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


ARCHIVES = {
    "hw.tar": tarred(RIGHT),
    "hw.tar.gz": tarred(inside(".", RIGHT), "gz"),
    "hw.tar-1.gz": tarred(RIGHT, "gz"),
    "hw.TGZ": tarred(RIGHT, "gz"),
    "hw.tar.bz2": tarred(RIGHT, "bz2"),
    "hw.tar.xz": tarred(RIGHT, "xz"),
    "really a tar.zip": tarred(RIGHT, "gz"),
    "bzip2.zip": zip_by(zipfile.ZIP_BZIP2, RIGHT),
    "lzma.zip": zip_by(zipfile.ZIP_LZMA, RIGHT),
    "backslashes.zip": zipped({f".\\{name}": content for name, content in RIGHT.items()}),
    **nested(3),
}


@pytest.mark.parametrize("name", ARCHIVES)
def test_an_archive_gives_the_same_work_as_its_files(name):
    work, plain = work_of({name: ARCHIVES[name]}), work_of(RIGHT)
    assert (work.files, work.graded, work.flags) == (plain.files, plain.graded, [])


@pytest.mark.skipif(not shutil.which("bsdtar"), reason="needs bsdtar")
def test_7z_is_opened_by_bsdtar(tmp_path):
    write(tmp_path, RIGHT)
    subprocess.run(["bsdtar", "-acf", "hw.7z", *RIGHT], cwd=tmp_path, check=True)
    packed = (tmp_path / "hw.7z").read_bytes()
    assert work_of({"hw.7z": packed}).files == work_of(RIGHT).files
    with pytest.raises(UnreadableSubmission, match="7z is not a readable archive"):
        work_of({"hw.7z": packed[:-20]})


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, tar is bsdtar")
def test_without_bsdtar_the_error_says_what_to_install(monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(UnreadableSubmission, match="libarchive-tools"):
        work_of({"hw.rar": b"Rar!\x1a\x07\x01\x00"})


def test_a_bad_archive_beside_a_program_is_flagged_and_data_is_not_opened():
    work = work_of(RIGHT | {"more.zip": b"PK", "aclImdb_v1.tar.gz": b"not opened"})
    assert work.files[PROGRAM].decode() == CODE
    [flag] = work.flags
    assert "more.zip is not a readable archive" in flag
    assert use_of(work, "aclImdb_v1.tar.gz").reason == "it is data"


def test_a_cut_off_tar_is_not_taken_for_a_whole_one():
    whole = tarred(RIGHT)
    for cut in (whole[: whole.index(b"evaluation.py") + 700], tarred(RIGHT, "gz")[:-200]):
        with pytest.raises(UnreadableSubmission, match="not a readable archive"):
            work_of({"hw.tar": cut})


def test_a_password_is_named():
    locked = bytearray(zipped(RIGHT))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    with pytest.raises(UnreadableSubmission, match="password"):
        work_of({"hw.zip": bytes(locked)})


def many_members(count):
    one = zipped({"a": ""})
    start, end = one.index(b"PK\x01\x02"), one.index(b"PK\x05\x06")
    records = one[start:end] * count
    ending = struct.pack("<4s4H2LH", b"PK\x05\x06", 0, 0, 1, 1, len(records), start, 0)
    return one[:start] + records + ending


def claiming(size, name="big.dat", packed=b"", method=zipfile.ZIP_STORED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(name, packed)
        archive.filelist[0].file_size, archive.filelist[0].compress_type = size, method
    return buffer.getvalue()


def tar_of_zeros(kind, size):
    info = tarfile.TarInfo("big.dat")
    info.type, info.size = kind, size
    return gzip.compress(info.tobuf()) + gzip.compress(bytes(10**7)) * (size // 10**7)


PAST_THE_LIMITS = {
    "size": (lambda: claiming(3 * 10**9), "2 GB"),
    "size of a tar": (lambda: tar_of_zeros(tarfile.REGTYPE, 3 * 10**9), "2 GB"),
    "size of a header": (lambda: tar_of_zeros(tarfile.XHDTYPE, 10**9), "2 GB"),
    "size together": (lambda: zipped({f"{n}.zip": claiming(10**9) for n in "abc"}), "2 GB"),
    "false size": (
        lambda: claiming(9, PROGRAM, bz2.compress(bytes(4 * 10**7)) * 50, zipfile.ZIP_BZIP2),
        "",
    ),
    "count": (lambda: many_members(250_001), "250,000 files"),
    "count of millions": (lambda: many_members(1_500_000), "250,000 files"),
    "count of archives": (lambda: zipped({f"{n}.zip": zipped({}) for n in range(99)}), "20 other"),
    "depth": (lambda: nested(40)["hw39.zip"], "inside 3 other archives"),
    "depth of folders": (lambda: zipped({"a/" * 30_000 + "x.py": ""}), ""),
}
UNDER_CAPS = """
import pathlib, resource, sys
from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import file_entry
from autograder.submissions.upload import Person, Upload
from autograder.submissions.work import read_work
from types import SimpleNamespace
resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (5, 5))
rules = SimpleNamespace(
    program=["*3.py"], other_programs={}, write_up=[], program_words=[], ignore=[]
)
try:
    read_work(Upload("a", Person("a"), [file_entry(pathlib.Path(sys.argv[1]))]), rules, {})
except UnreadableSubmission as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the cap on memory holds on Linux")
@pytest.mark.parametrize("case", PAST_THE_LIMITS)
def test_past_a_limit_an_archive_is_refused_in_little_memory_and_time(case, tmp_path):
    make, said = PAST_THE_LIMITS[case]
    path = write(tmp_path, {"hw.zip": make()}) / "hw.zip"
    printed = subprocess.check_output([sys.executable, "-c", UNDER_CAPS, path], cwd=ROOT, text=True)
    path.unlink()
    assert said in printed if said else printed == ""


def test_one_endless_path_does_not_fail_its_class(tmp_path):
    files = inside("a", RIGHT) | inside("b", RIGHT | {"x/" * 2000 + "y.py": ""})
    path = write(tmp_path, {"class.zip": zipped(files)}) / "class.zip"
    uploads, _ = read_roster(path, rules().program, tmp_path / "out")
    assert [read_work(upload, rules(), {}).program for upload in uploads] == [PROGRAM] * 2
