"""What the two zips have in common."""

import zipfile
from pathlib import Path

from autograder.source import read_source
from autograder.storage import replacing

EXECUTABLES = ("setup.sh", "run_autograder")


def tree(folder: Path, prefix: str) -> dict[str, bytes]:
    """The files under a folder, by their names in a zip."""
    return {
        f"{prefix}{relative.as_posix()}": path.read_bytes()
        for path in sorted(folder.rglob("*"))
        for relative in [path.relative_to(folder)]
        if path.is_file() and not any(part.startswith((".", "__pyc")) for part in relative.parts)
    }


def checks_and_helpers(checks: Path, others: list[Path]) -> dict[str, bytes]:
    """An instructor's checks, the files beside them that they import, and these others, by name."""
    beside = {path.name: path.read_bytes() for path in checks.parent.glob("*.py")}
    imported = {name: beside[name] for name in read_source(beside, checks.name).names}
    return imported | {path.name: path.read_bytes() for path in others}


def write_zip(path: Path, files: dict[str, bytes]) -> None:
    """Writes a zip, in which the same files always give the same bytes."""
    with replacing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in files.items():
            info = zipfile.ZipInfo(name, date_time=(2020, 1, 1, 0, 0, 0))
            info.external_attr = (0o100755 if name in EXECUTABLES else 0o100644) << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED)
