"""Text that people wrote: reading it, and making it safe to show."""

import re
from collections.abc import Sequence

TERMINAL_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def decode(data: bytes) -> str | None:
    """None if the bytes are not text as Windows and macOS editors save it."""
    from charset_normalizer import from_bytes

    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1.0)
    # Valid UTF-8 is no accident, though the library ranks it low if its characters are rare.
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    return None if match is None else str(match)


def printable(text: str) -> str:
    """With plain line ends, and nothing that a terminal would act on."""
    text = TERMINAL_CODES.sub("", text.replace("\r\n", "\n").replace("\r", "\n"))
    return UNPRINTABLE.sub("\ufffd", text)


def shorten(text: str, limit: int) -> str:
    """Cut to this many characters, with dots at the end."""
    return text if len(text) <= limit else text[: limit - 3] + "..."


def one_line(text: str, limit: int = 200) -> str:
    """Printable, short, and with single spaces."""
    return shorten(" ".join(printable(text).split()), limit)


def last_lines(text: str, count: int = 12) -> str:
    """The end of some output, safe to show."""
    lines = printable(text[-20_000:]).rstrip().split("\n")
    shown = [shorten(line, 160) for line in lines[-count:]]
    return "\n".join(["...", *shown] if len(lines) > count else shown)


def counted(number: float, noun: str) -> str:
    """Such as: 1 point, 2.5 points."""
    amount = number if isinstance(number, int) else points(number)
    return f"{amount} {noun}" if number == 1 else f"{amount} {noun}s"


def points(value: float | None) -> str:
    """To two places at most. No score is no text."""
    return "" if value is None else f"{round(value, 2):g}"


def listed(parts: Sequence[str], last: str = "and") -> str:
    """Such as: a, b and c."""
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else parts[0]


def quoted(words: Sequence[str], last: str = "and") -> str:
    """Such as: "great" and "awful"."""
    return listed([f'"{word}"' for word in words], last)


def with_article(word: str) -> str:
    """Such as: a lemon, an apple."""
    return f"an {word}" if re.match("(?i)[aeio]|u(?!ni|s[eu])", word) else f"a {word}"


def in_words(number: int) -> str:
    """A small number as a word, such as "five", and a larger one in digits."""
    return NUMBER_WORDS[number] if number < len(NUMBER_WORDS) else str(number)
