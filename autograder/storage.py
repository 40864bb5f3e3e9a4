"""Files and cache folders that are either whole or absent."""

import errno
import hashlib
import json
import marshal
import os
import shutil
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import is_dataclass
from functools import cache
from pathlib import Path
from typing import Any, BinaryIO

import platformdirs
from filelock import FileLock

from autograder.errors import GraderError
from autograder.resources import PACKAGE


def cache_folder() -> Path:
    """Where the corpus, the answer keys and the packages are kept."""
    chosen = os.environ.get("AUTOGRADER_CACHE")
    return Path(chosen or platformdirs.user_cache_dir("review-autograder")).resolve()


@contextmanager
def replacing(path: Path, durable: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the path's place once it is whole. If durable, it outlasts a power cut."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{os.getpid()}-{threading.get_ident()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            if durable:
                file.flush()
                os.fsync(file.fileno())
        try:
            partial.replace(path)
        except PermissionError:  # what Windows says of a file that is open
            raise GraderError(
                f"{path} could not be replaced. If it is open, close the file and try again."
            ) from None
        if durable:
            _sync_folder(path.parent)
    except OSError as error:
        if error.errno not in (errno.ENOSPC, errno.EDQUOT):
            raise
        remedy = "The disk is full. Free some space, and try again. This file is as it was"
        raise OSError(error.errno, remedy, str(path)) from None
    finally:
        partial.unlink(missing_ok=True)


def _sync_folder(folder: Path) -> None:
    """Makes a change to a folder's list of files outlast a power cut."""
    with suppress(OSError):  # Windows, and some network drives, cannot
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def write_atomically(path: Path, content: str | bytes, durable: bool = False) -> None:
    """Writes the whole file or, if interrupted, leaves it as it was."""
    with replacing(path, durable) as file:
        file.write(content.encode() if isinstance(content, str) else content)


def ensure_folder(
    folder: Path, fill: Callable[[Path], object], is_whole: Callable[[Path], bool] = Path.is_dir
) -> Path:
    """Fills the folder unless it is whole. Of several processes, one fills it and the rest wait."""
    if is_whole(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not is_whole(folder):
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            try:
                fill(partial)
                shutil.rmtree(folder, ignore_errors=True)
                partial.rename(folder)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    return folder


def cached(name: object, build: Callable[[], Any]) -> Any:
    """The plain values that `build` gives, worked out once for each name on this machine."""
    folder = cache_folder() / "keys"
    # Every start reads these, and marshal reads numbers several times as fast as JSON.
    path = folder / digest(name, sys.version)
    try:
        return marshal.loads(path.read_bytes())
    except (FileNotFoundError, EOFError, TypeError, ValueError):
        value = build()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        write_atomically(path, marshal.dumps(value))
        return value


def digest(*values: object) -> str:
    """A short name for these plain values, bytes and dataclasses."""
    text = json.dumps(values, sort_keys=True, default=_as_plain)
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _as_plain(value: Any) -> object:
    """What JSON is given, for a digest, in place of a value that it cannot hold."""
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    return vars(value) if is_dataclass(value) else str(value)


@cache
def code_digest(*packages: str) -> str:
    """A digest of these packages' code, so that no cache outlives the code that filled it."""
    sources = sorted(
        os.path.join(folder, file)
        for name in packages
        for folder, _, files in os.walk(PACKAGE / name)
        for file in files
        if file.endswith((".py", ".ini"))
    )
    return digest(list(map(_file_digest, sources)))


@cache
def _file_digest(path: str) -> str:
    with open(path, "rb", buffering=0) as file:
        return hashlib.sha256(file.read()).hexdigest()
