"""Lists the members of tar archives, and of 7z and RAR archives that bsdtar converts to tar."""

import io
import posixpath
import shutil
import subprocess
import sys
import tarfile
import tempfile
import threading
from collections.abc import Iterable
from contextlib import ExitStack
from functools import partial
from importlib import import_module
from typing import IO, Any, Literal, cast

from autograder.submissions.allowance import MAX_SECONDS, Allowance, GuardedFile
from autograder.submissions.entries import Entry, memory_entry


def decompressed(file: IO[bytes], start: bytes) -> IO[bytes]:
    """A reader that decompresses a gzip, bzip2 or xz file, or else the file itself.

    `start` is the file's first bytes, which tell the format.
    """
    # Each module is imported only for such a file, since a Python may be built without bz2 or lzma.
    for mark, module in ((b"\x1f\x8b", "gzip"), (b"BZh", "bz2"), (b"\xfd7zXZ", "lzma")):
        if start.startswith(mark):
            return cast(IO[bytes], import_module(module).open(file, "rb"))
    return file


class _MemberStore:
    """One temporary file for the members of an archive that can only be read in order."""

    def __init__(self, cleanup: ExitStack) -> None:
        self.file = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self.lock = threading.Lock()

    def keep(self, name: str, pieces: Iterable[bytes]) -> Entry:
        """Stores a member, and gives the entry that reads it back."""
        start = self.file.seek(0, io.SEEK_END)
        self.file.writelines(pieces)
        size = self.file.tell() - start
        return Entry(
            name, size, lambda: io.BufferedReader(_MemberReader(self, start, start + size))
        )


class _MemberReader(io.RawIOBase):
    """Reads one member's bytes back from the temporary file that holds all the members."""

    def __init__(self, store: _MemberStore, start: int, end: int) -> None:
        self.store, self.position, self.end = store, start, end

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with self.store.lock:
            self.store.file.seek(self.position)
            data = self.store.file.read(min(len(buffer), self.end - self.position))
        buffer[: len(data)] = data
        self.position += len(data)
        return len(data)


def tar_entries(file: IO[bytes], allowance: Allowance, cleanup: ExitStack) -> list[Entry]:
    """The members of a tar archive that is not compressed."""
    store, entries = _MemberStore(cleanup), []
    guarded = cast(IO[bytes], GuardedFile(file, allowance, largest_read=1_000_000))
    mode: Literal["r:", "r|"] = "r:" if file.seekable() else "r|"
    with tarfile.open(fileobj=guarded, mode=mode) as archive:
        while member := archive.next():
            archive.members.clear()  # type: ignore[attr-defined]  # or tarfile keeps them all
            allowance.take(1, max(member.size, 0))
            if member.isdir():
                entries.append(memory_entry(member.name + "/", b""))
            elif member.issym() or member.islnk():
                # A hard link names its target from the top of the archive.
                up = "../" * posixpath.normpath(member.name).count("/") if member.islnk() else ""
                link = memory_entry(member.name, (up + member.linkname).encode(errors="replace"))
                entries.append(link._replace(is_link=True))
            elif member.isfile() and (content := archive.extractfile(member)):
                entries.append(store.keep(member.name, iter(partial(content.read, 65536), b"")))
    return entries


def converted_entries(file: IO[bytes], allowance: Allowance, cleanup: ExitStack) -> list[Entry]:
    """The members of a 7z or RAR archive. The tar of macOS and of Windows is bsdtar."""
    tool = shutil.which("bsdtar" if sys.platform == "linux" else "tar")
    if not tool:
        raise ValueError("hand in a zip; for 7z and RAR, staff must install libarchive-tools")
    with tempfile.TemporaryDirectory() as folder:
        with open(f"{folder}/archive", "wb") as whole:
            shutil.copyfileobj(file, whole)
        with subprocess.Popen(
            [tool, "-c", "-P", "-f", "-", "--format=pax", f"@{whole.name}"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        ) as process:
            timer = threading.Timer(2 * MAX_SECONDS, process.kill)
            timer.start()
            try:
                assert process.stdout
                entries = tar_entries(process.stdout, allowance, cleanup)
                process.stdout.read()
                if process.wait():
                    raise ValueError("it is damaged, or has a password")
            finally:
                timer.cancel()
                process.kill()
    return entries
