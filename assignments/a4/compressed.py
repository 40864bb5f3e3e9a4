"""Opens a table that pandas may have compressed, as it does for a name that ends in .gz."""

import bz2
import gzip
import io
import lzma
import zipfile
import zlib
from pathlib import PurePosixPath

# By the bytes that such a file starts with, and by its name's ending.
MARKS = {b"\x1f\x8b": ".gz", b"BZh": ".bz2", b"\xfd7zXZ": ".xz", b"PK\x03\x04": ".zip"}
MODULES = {".gz": gzip, ".bz2": bz2, ".xz": lzma}
BROKEN = (
    OSError,
    EOFError,
    LookupError,
    RuntimeError,
    zlib.error,
    lzma.LZMAError,
    zipfile.BadZipFile,
)


def compression_of(path):
    """The usual ending for the way in which a file is compressed. Empty if it is not."""
    with path.open("rb") as file:
        start = file.read(8)
    return next((ending for mark, ending in MARKS.items() if start.startswith(mark)), "")


def open_unpacked(path, most_bytes):
    """A stream of the file's bytes, unpacked up to a limit. A broken archive has none."""
    ending = compression_of(path)
    if not ending:
        return path.open("rb")
    try:
        if ending == ".zip":
            with zipfile.ZipFile(path) as archive, archive.open(archive.namelist()[0]) as file:
                return io.BytesIO(file.read(most_bytes))
        with MODULES[ending].open(path) as file:
            return io.BytesIO(file.read(most_bytes))
    except BROKEN:
        return io.BytesIO()


def compress_for(name, path):
    """Compresses a file if pandas would take one of this name to be compressed."""
    ending = PurePosixPath(name).suffix
    if ending == ".zip":
        data = path.read_bytes()
        with zipfile.ZipFile(path, "w") as archive:
            archive.writestr("table.csv", data)
    elif ending in MODULES:
        path.write_bytes(MODULES[ending].compress(path.read_bytes()))
