"""Lists zip and tar archives, within limits. Nothing is unpacked under its own name."""

import copy
import io
import re
import stat
import tempfile
import threading
import time
import zipfile
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from typing import IO, Any, cast

from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import (
    MAX_FILES,
    Entry,
    left_out_entry,
    memory_entry,
    sort_out,
)

MAX_ARCHIVE_BYTES = 1_000_000_000
MAX_UNPACKED_BYTES = 2_000_000_000
MAX_SECONDS = 30
ARCHIVE = re.compile(r"\.(zip|tar|tgz|tbz2?|txz|tar[._](gz|bz2|xz)|7z|rar)$", re.IGNORECASE)
# A copy mark goes before the last extension, as in hw.tar-1.gz.
MARKED_TAR = re.compile(r"\.tar([^./]+)\.(gz|bz2|xz)$", re.IGNORECASE)


class TooLarge(UnreadableSubmission):
    """An archive is past a limit."""


@dataclass
class Allowance:
    """What all the archives of one student may hold together."""

    files: int = MAX_FILES
    size: int = MAX_UNPACKED_BYTES
    seconds: float = MAX_SECONDS
    started: float = field(default_factory=time.thread_time)

    def check(self, files: int = 0, size: int = 0) -> None:
        """Raises TooLarge if there is no room for this much more."""
        if files > self.files or size > self.size:
            raise TooLarge(f"holds more than {MAX_FILES:,} files or 2 GB")
        if time.thread_time() - self.started > self.seconds:
            raise TooLarge(f"takes more than {MAX_SECONDS} seconds to unpack")

    def take(self, files: int, size: int) -> None:
        """Uses up this much, or raises TooLarge."""
        self.check(files, size)
        self.files -= files
        self.size -= size


def archive_stem(name: str) -> str | None:
    """The name without its extension, or None if it is not an archive's."""
    if marked := MARKED_TAR.search(name):
        return name[: marked.start()] + marked[1]
    found = ARCHIVE.search(name)
    return name[: found.start()] if found else None


def open_archive(entry: Entry, allowance: Allowance, cleanup: ExitStack) -> list[Entry]:
    """The files in an archive that a student handed in. They can be read until cleanup."""
    if entry.size > MAX_ARCHIVE_BYTES:
        raise TooLarge(f"{entry.name} is larger than 1 GB.")
    # An archive is read out of order, which is slow while it is itself inside another.
    file = cleanup.enter_context(tempfile.SpooledTemporaryFile(1_000_000))  # noqa: SIM115
    for piece in entry.pieces(entry.size):
        file.write(piece)
    return archive_entries(file, entry.name, allowance, cleanup)


def archive_entries(
    file: IO[bytes], label: str, allowance: Allowance, cleanup: ExitStack
) -> list[Entry]:
    """The files in an archive, whose kind is told by its content and not by its name."""
    file.seek(0)
    start = file.read(262)
    file.seek(0)
    try:
        if start.startswith((b"Rar!", b"7z\xbc\xaf")):
            raise ValueError("this kind cannot be opened: unpack it, or ask for a zip")
        if start.startswith((b"\x1f\x8b", b"BZh", b"\xfd7zXZ")) or start[257:] == b"ustar":
            entries = tar_entries(decompressed(file, start), allowance, cleanup)
        else:
            entries = zip_entries(file, allowance)
    except TooLarge as error:
        raise TooLarge(f"{label} {error}.") from None
    except Exception as error:  # a damaged archive fails in many ways
        raise UnreadableSubmission(f"{label} is not a readable archive ({error}).") from error
    return tidy(entries)


class Watched:
    """A file that refuses a list of contents past the limits, before a library parses it."""

    def __init__(self, file: IO[bytes], allowance: Allowance, largest_read: int) -> None:
        self.file, self.largest_read = file, largest_read
        self.allowance: Allowance | None = allowance

    def read(self, size: int = -1) -> bytes:
        if not self.allowance:
            return self.file.read(size)
        if size > self.largest_read:
            self.allowance.check(files=self.allowance.files + 1)
        data = self.file.read(size)
        self.allowance.check(files=data.count(b"PK\x01\x02"))  # each starts a zip's record
        return data

    def seekable(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


def zip_entries(file: IO[bytes], allowance: Allowance) -> list[Entry]:
    watched = Watched(file, allowance, largest_read=100_000 + 400 * allowance.files)
    archive = zipfile.ZipFile(cast(IO[bytes], watched))
    watched.allowance = None
    members = archive.infolist()
    allowance.take(len(members), sum(info.file_size for info in members))
    if any(info.flag_bits & 1 for info in members):
        raise ValueError("it has a password")
    return [
        Entry(
            zip_name(info),
            info.file_size,
            partial(open_member, archive, info),
            stat.S_ISLNK(info.external_attr >> 16),
        )
        for info in members
    ]


def zip_name(info: zipfile.ZipInfo) -> str:
    # macOS writes names as UTF-8 without setting the bit that says so.
    if not info.flag_bits & 0x800:
        with suppress(UnicodeError):
            return info.filename.encode("cp437").decode()
    return info.filename


def open_member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> IO[bytes]:
    if info.compress_type != zipfile.ZIP_BZIP2:
        return archive.open(info)
    # zipfile would unpack each block of bzip2 whole, whatever size the member claims.
    packed = copy.copy(info)
    packed.compress_type, packed.file_size = zipfile.ZIP_STORED, info.compress_size
    del packed.CRC
    return decompressed(archive.open(packed), b"BZh")


def decompressed(file: IO[bytes], start: bytes) -> IO[bytes]:
    from importlib import import_module

    for mark, module in ((b"\x1f\x8b", "gzip"), (b"BZh", "bz2"), (b"\xfd7zXZ", "lzma")):
        if start.startswith(mark):
            return cast(IO[bytes], import_module(module).open(file, "rb"))
    return file


class Spool:
    """One temporary file for the members of an archive that can only be read in order."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.file = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.lock = threading.Lock()

    def keep(self, name: str, pieces: Iterable[bytes]) -> Entry:
        """Stores a member, and gives the entry that reads it back."""
        start = self.file.seek(0, io.SEEK_END)
        self.file.writelines(pieces)
        size = self.file.tell() - start
        return Entry(name, size, lambda: io.BufferedReader(Stretch(self, start, start + size)))


class Stretch(io.RawIOBase):
    """One member's part of a spool."""

    def __init__(self, spool: Spool, start: int, end: int) -> None:
        self.spool, self.position, self.end = spool, start, end

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self.spool.lock:
            self.spool.file.seek(self.position)
            data = self.spool.file.read(min(len(buffer), self.end - self.position))
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


def tar_entries(file: IO[bytes], allowance: Allowance, cleanup: ExitStack) -> list[Entry]:
    import tarfile

    spool, entries = Spool(cleanup), []
    watched = cast(IO[bytes], Watched(file, allowance, largest_read=1_000_000))
    with tarfile.open(fileobj=watched, mode="r:") as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # it would keep them all
            allowance.take(1, max(member.size, 0))
            if member.isdir():
                entries.append(memory_entry(member.name + "/", b""))
            elif member.issym() or member.islnk():
                # A hard link names its target from the top of the archive.
                up = "../" * clean(member.name).count("/") if member.islnk() else ""
                link = memory_entry(member.name, (up + member.linkname).encode(errors="replace"))
                entries.append(link._replace(is_link=True))
            elif member.isfile() and (content := archive.extractfile(member)):
                entries.append(spool.keep(member.name, iter(partial(content.read, 65536), b"")))
    return entries


def clean(name: str) -> str:
    name = re.sub(r"(?<![^/])(\./)+", "", name.replace("\\", "/"))
    return re.sub(r"//+", "/", name)


def tidy(entries: list[Entry]) -> list[Entry]:
    """Plain names, and one entry in place of each folder that a folder's listing would skip."""
    entries = [entry._replace(name=name) for entry in entries if (name := clean(entry.name))]
    inside: dict[str, set[str]] = {}
    for entry in entries:
        if len(entry.name) > 1000:
            raise TooLarge(f"{entry.name[:60]}... is a path of more than 1,000 characters.")
        path = entry.name.rstrip("/")
        while path:
            folder, _, name = path.rpartition("/")
            path = "" if folder in inside else folder
            inside.setdefault(folder, set()).add(name)
    kept, skipped, waiting = set(), [], [""]
    while waiting:
        folder = waiting.pop()
        prefix = folder and folder + "/"
        names, reasons = sort_out(folder.rpartition("/")[2], inside.get(folder, ()))
        skipped += [left_out_entry(prefix + name, why) for name, why in reasons.items()]
        kept |= {prefix + name for name in names}
        waiting += [prefix + name for name in names if name and prefix + name in inside]
    entries = [e for e in entries if e.name.rstrip("/") in kept or e.name.startswith("/")]
    return sorted(entries + skipped, key=lambda entry: entry.name)
