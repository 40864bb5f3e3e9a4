"""The text of a document, whichever editor saved it."""

import io
import unicodedata
import zipfile

from autograder.submissions.html_text import text_in_html
from autograder.submissions.notebooks import cell_texts
from autograder.text import decode, printable

PLAIN_TEXT = (".txt", ".md", ".markdown", ".text")
DOCUMENTS = (".docx", ".doc", ".odt", ".pdf", ".rtf", ".pages")
MAX_DOCX_XML_BYTES = 10_000_000
# What a .docx can hold that its text lacks, and the tags by which Word marks each.
NOT_IN_THE_TEXT = {
    "equations": (b"<m:oMath", b"<w:object"),
    "pictures": (b"<w:drawing", b"<w:pict"),
}


def text_of(name: str, data: bytes) -> str | None:
    """The document's text, or None if only a person can read the document, as with a PDF.

    The format is told by the content as well as the name, since files get renamed.
    """
    if data.startswith(b"PK\x03\x04"):
        text = _docx_text(data)
    elif name.lower().endswith(".ipynb"):
        prose = cell_texts(data, "markdown")
        text = None if prose is None else "\n\n".join(prose)
    elif data.startswith((b"%PDF", b"{\\rtf")) or (data and name.lower().endswith(DOCUMENTS)):
        text = None
    else:
        text = decode(data)
    return text and printable(unicodedata.normalize("NFC", text))


def _docx_text(data: bytes) -> str | None:
    """The text of a .docx, or None if the file is damaged, too large or not a .docx."""
    try:
        import mammoth  # heavy, needed only for a .docx, and not in the student kit

        parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
        xml = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if xml > MAX_DOCX_XML_BYTES:
            return None
        # Its plain text would run lines together, so the text is taken from its HTML.
        page = mammoth.convert_to_html(
            io.BytesIO(data), convert_image=lambda image: [], include_embedded_style_map=False
        )
        return text_in_html(page.value)
    except Exception:  # anything but a whole .docx is left for a person to open
        return None


def missing_from_text(data: bytes) -> list[str]:
    """The kinds of content, such as pictures, that a .docx has and its text lacks.

    Call this only on data that `text_of` could read.
    """
    if not data.startswith(b"PK\x03\x04"):
        return []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        xml = b"".join(archive.read(name) for name in archive.namelist() if _is_body(name))
    return [kind for kind, tags in NOT_IN_THE_TEXT.items() if any(tag in xml for tag in tags)]


def _is_body(name: str) -> bool:
    """Whether this part of a .docx holds what was written, and not its styles or headers."""
    return name.startswith(("word/document", "word/footnotes")) and name.endswith(".xml")
