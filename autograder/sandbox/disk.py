"""How much of the disk a job uses, and whether the disk has run out."""

import errno
import os
import shutil
from contextlib import suppress

from autograder.errors import GraderError
from autograder.sandbox.job import MAX_SCRATCH_BYTES, MEGABYTE


def folder_bytes(folder: str | os.PathLike[str]) -> int:
    """The size of all that is in the folder. An empty file counts as a block."""
    total = 0
    waiting = [folder]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                total += max(entry.stat(follow_symlinks=False).st_size, 4096)
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return total


def check_disk(folder: str, errors: str = "") -> None:
    """Raises GraderError if the folder's disk is full, or was when a program gave these errors."""
    free = shutil.disk_usage(folder).free
    # The space may be back by now. A disk with plenty shows that the error was only printed.
    was_full = os.strerror(errno.ENOSPC) in errors and free < 2 * MAX_SCRATCH_BYTES
    if free < MEGABYTE or was_full or "Disk quota exceeded" in errors:
        raise disk_is_full(folder)


def disk_is_full(scratch: str) -> GraderError:
    """The error for a scratch folder that cannot be written."""
    return GraderError(
        f"The disk that holds {os.path.dirname(scratch)} is full. "
        "Make room, or set TMPDIR to a folder on another disk, and grade again."
    )
