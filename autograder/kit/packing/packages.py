"""The packages that the kit carries, so that a student needs no pip and no network.

They are the releases for Python 3.10 on Windows, which need the most and run everywhere.
"""

import re
import sys
import zipfile
from pathlib import Path, PurePosixPath

from autograder.runner.packages import run_pip
from autograder.storage import cache_folder, digest, ensure_folder

LOCK = Path(__file__).with_name("requirements.lock")
# The oldest Python on Windows needs the most, and what it needs runs everywhere.
TARGET = ("--python-version", "3.10", "--platform", "win_amd64", "--only-binary=:all:")
# Each compiled module in these packages has a twin in Python. Of the 260 languages that
# Pygments colours, pytest uses two, and Windows is slow to unzip many files.
LEFT_OUT = re.compile(
    r"\.(pyd|c|pyi|typed)$|\.dist-info/|/$|^pygments/lexers/(?!__init__|_mapping|python|diff)"
)
LICENCE = re.compile(r"[^/]+\.dist-info/(licenses/.+|(LICEN[CS]E|COPYING|NOTICE|METADATA)[^/]*)")


def packed_packages() -> dict[str, bytes]:
    """The files to pack: the code under packages/, and licences and authors under licences/."""
    folder = ensure_folder(cache_folder() / f"kit-wheels-{digest(LOCK.read_bytes())}", _download)
    files = {}
    for path in sorted(folder.glob("*.whl")):
        release = "-".join(path.name.split("-")[:2])
        with zipfile.ZipFile(path) as wheel:
            for name in wheel.namelist():
                if LICENCE.fullmatch(name) and not name.endswith("/"):
                    files[f"licences/{release}/{PurePosixPath(name).name}"] = wheel.read(name)
                elif not LEFT_OUT.search(name):
                    files[f"packages/{name}"] = wheel.read(name)
    return files


def _download(folder: Path) -> None:
    print("Fetching the packages that go into the kit (once)", file=sys.stderr)
    run_pip(
        ["download", "--no-deps", "--require-hashes", *TARGET, "-d", str(folder), "-r", str(LOCK)],
        "The packages that go into the kit could not be fetched. The first build needs pip, "
        "and PyPI or a mirror of it.",
    )
