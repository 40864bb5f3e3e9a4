"""The text of a write-up, whichever editor saved it."""

import io
import zipfile

from autograder.text import decode, printable

PLAIN_TEXT = (".txt", ".md")
MAX_CHARACTERS = 200_000
MAX_DOCX_XML_BYTES = 10_000_000


def text_of(name: str, data: bytes) -> str | None:
    """None if only a person can read it."""
    text = decode(data) if not data or name.lower().endswith(PLAIN_TEXT) else docx_text(data)
    return text and printable(text[:MAX_CHARACTERS])


def docx_text(data: bytes) -> str | None:
    import mammoth

    try:
        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if xml > MAX_DOCX_XML_BYTES:
            return None
        return str(mammoth.extract_raw_text(io.BytesIO(data)).value)
    except Exception:  # anything but a whole .docx is left for a person to open
        return None
