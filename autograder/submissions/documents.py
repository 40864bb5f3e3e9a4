"""The text of a document, whichever editor saved it."""

import io
import unicodedata
import zipfile

from autograder.submissions.notebooks import cells
from autograder.text import decode, printable

PLAIN_TEXT = (".txt", ".md", ".markdown", ".text")
DOCUMENTS = (".docx", ".doc", ".odt", ".pdf", ".rtf", ".pages")
MAX_DOCX_XML_BYTES = 10_000_000


def text_of(name: str, data: bytes) -> str | None:
    """None if only a person can read it. The content counts, since files get renamed."""
    if data.startswith(b"PK\x03\x04"):
        text = docx_text(data)
    elif name.lower().endswith(".ipynb"):
        prose = cells(data, "markdown")
        text = None if prose is None else "\n\n".join(prose)
    elif data.startswith((b"%PDF", b"{\\rtf")) or (data and name.lower().endswith(DOCUMENTS)):
        text = None
    else:
        text = decode(data)
    return text and printable(unicodedata.normalize("NFC", text))


def docx_text(data: bytes) -> str | None:
    try:
        import mammoth  # heavy, needed only for a .docx, and not in the student kit

        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if xml > MAX_DOCX_XML_BYTES:
            return None
        return str(mammoth.extract_raw_text(io.BytesIO(data)).value)
    except Exception:  # anything but a whole .docx is left for a person to open
        return None
