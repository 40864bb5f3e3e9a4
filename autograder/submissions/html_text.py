"""The text that an HTML page shows."""

import re
from contextlib import suppress
from html.parser import HTMLParser

# Tags that start a new line, and tags that stand inside a word without splitting it.
LINE_TAGS = {"br", "tr", "div"}
PARAGRAPH_TAGS = {"p", "li", "h1", "h2", "h3", "h4", "h5", "h6"}
INLINE_TAGS = {"wbr", "strong", "em", "b", "i", "u", "s", "sub", "sup", "a"}
REDIRECT = re.compile(r"""url\s*=\s*["']?([^"'\s]+)""", re.IGNORECASE)


def text_in_html(page: str, without: tuple[str, ...] = (), with_addresses: bool = False) -> str:
    """The page's text, less what is inside the tags in `without`.

    With `with_addresses`, the address of each link or redirect stands where its tag did.
    """
    parser = _TextParser(without, with_addresses)
    # The parser raises this for a damaged `<![`. What it has read by then is still the text.
    with suppress(AssertionError):
        # A last tag flushes the text. `close` would too, but is very slow on unclosed tags.
        parser.feed(page + "<wbr>")
    return "".join(parser.pieces)


class _TextParser(HTMLParser):
    def __init__(self, without: tuple[str, ...], with_addresses: bool) -> None:
        super().__init__()
        self.without, self.with_addresses = without, with_addresses
        self.pieces: list[str] = []
        self.is_skipping = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.is_skipping = tag in self.without
        if self.with_addresses and (address := _address_in(tag, dict(attrs))):
            self.pieces.append(f" {address} ")
        if tag in LINE_TAGS:
            self.pieces.append("\n")

    def handle_endtag(self, tag: str) -> None:
        self.is_skipping = False
        if tag in PARAGRAPH_TAGS:
            self.pieces.append("\n\n")
        elif tag not in INLINE_TAGS | LINE_TAGS or (tag == "a" and self.with_addresses):
            self.pieces.append(" ")

    def handle_data(self, data: str) -> None:
        if not self.is_skipping:
            self.pieces.append(data)


def _address_in(tag: str, attributes: dict[str, str | None]) -> str:
    """Where a link or a redirect leads. Empty for any other tag."""
    if tag == "meta" and (redirect := REDIRECT.search(attributes.get("content") or "")):
        return redirect[1]
    return (attributes.get("href") or "") if tag == "a" else ""
