"""What the two zips have in common."""

import zipfile
from pathlib import Path, PurePosixPath

from autograder.dataset import files_under
from autograder.errors import GraderError
from autograder.rubric.source import RubricFile
from autograder.source import read_source
from autograder.storage import replacing

EXECUTABLES = ("setup.sh", "run_autograder")


def checks_and_helpers(checks: Path, code: bytes, others: list[Path]) -> dict[str, bytes]:
    """This code for an instructor's checks, the files beside them that it imports, and these
    others, by name."""
    beside = {path.name: path.read_bytes() for path in checks.parent.glob("*.py")}
    beside[checks.name] = code
    imported = {name: beside[name] for name in read_source(beside, checks.name).names}
    return imported | {path.name: path.read_bytes() for path in others}


def named_files(file: RubricFile, name: str) -> dict[str, bytes]:
    """A file that the rubric names, or the files of a folder, by their paths from the rubric's."""
    if Path(name).is_absolute() or ".." in Path(name).parts:
        raise GraderError(f"{name} cannot go in the zip. Move it below the rubric's folder.")
    path, inside = file.find(name, (), "file or folder"), PurePosixPath(name)
    return {str(inside): path.read_bytes()} if path.is_file() else files_under(path, f"{inside}/")


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Writes a zip, in which the same files always give the same bytes."""
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            info.external_attr = (0o100755 if name in EXECUTABLES else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
