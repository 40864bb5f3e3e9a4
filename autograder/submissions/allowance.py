"""The limits on what one student's archives may hold."""

import time
from dataclasses import dataclass, field
from typing import IO, Any

from autograder.errors import UnreadableSubmission
from autograder.submissions.entries import MAX_FILES

MAX_UNPACKED_BYTES = 2_000_000_000
MAX_SECONDS = 30


class TooLarge(UnreadableSubmission):
    """An archive is past a limit on its size, its files, its nesting or its time to unpack."""


@dataclass
class Allowance:
    """The files, bytes and seconds that all the archives of one student may use together."""

    files: int = MAX_FILES
    size: int = MAX_UNPACKED_BYTES
    seconds: float = MAX_SECONDS
    started: float = field(default_factory=time.thread_time)

    def check(self, files: int = 0, size: int = 0) -> None:
        """Raises TooLarge if this many more files and bytes do not fit, or the time is up."""
        if files > self.files or size > self.size:
            raise TooLarge(f"holds more than {MAX_FILES:,} files or 2 GB")
        if time.thread_time() - self.started > self.seconds:
            raise TooLarge(f"takes more than {MAX_SECONDS} seconds to unpack")

    def take(self, files: int, size: int) -> None:
        """Subtracts these files and bytes from the allowance, or raises TooLarge."""
        self.check(files, size)
        self.files -= files
        self.size -= size


class GuardedFile:
    """Wraps an archive's file, and raises TooLarge if its table of contents is past the limits.

    The check is made on each read, before zipfile or tarfile parses the table into memory. Setting
    `allowance` to None turns the check off.
    """

    def __init__(self, file: IO[bytes], allowance: Allowance, largest_read: int) -> None:
        self.file, self.largest_read = file, largest_read
        self.allowance: Allowance | None = allowance

    def read(self, size: int = -1) -> bytes:
        if not self.allowance:
            return self.file.read(size)
        if size > self.largest_read:
            # Only a huge table is read in so large a piece, so this check is meant to fail.
            self.allowance.check(files=self.allowance.files + 1)
        data = self.file.read(size)
        self.allowance.check(files=data.count(b"PK\x01\x02"))  # each starts a zip's record
        return data

    def seekable(self) -> bool:
        return True

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)
