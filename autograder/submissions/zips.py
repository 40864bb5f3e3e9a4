"""Lists the members of a zip archive, whose content is read only when it is needed."""

import copy
import stat
import zipfile
from contextlib import suppress
from functools import partial
from typing import IO, cast

from autograder.submissions.allowance import Allowance, GuardedFile
from autograder.submissions.entries import Entry
from autograder.submissions.tars import decompressed


def zip_entries(file: IO[bytes], allowance: Allowance) -> list[Entry]:
    """The members of a zip."""
    guarded = GuardedFile(file, allowance, largest_read=100_000 + 400 * allowance.files)
    archive = zipfile.ZipFile(cast(IO[bytes], guarded))
    guarded.allowance = None  # the table of contents has been read, so the guard is done
    members = archive.infolist()
    allowance.take(len(members), sum(info.file_size for info in members))
    if any(info.flag_bits & 1 for info in members):
        raise ValueError("it has a password")
    return [
        Entry(
            _member_name(info),
            info.file_size,
            partial(_open_member, archive, info),
            stat.S_ISLNK(info.external_attr >> 16),
        )
        for info in members
    ]


def _member_name(info: zipfile.ZipInfo) -> str:
    """A member's name, decoded as UTF-8 where that is possible."""
    # macOS writes names as UTF-8 without setting the bit that says so.
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def _open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    """Opens a member for reading, decompressing it only as far as it is read."""
    if info.compress_type != zipfile.ZIP_BZIP2:
        return archive.open(info)
    # zipfile would unpack each block of bzip2 whole, whatever size the member claims.
    packed = copy.copy(info)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, info.compress_size
    del packed.CRC
    return decompressed(archive.open(packed), b"BZh")
