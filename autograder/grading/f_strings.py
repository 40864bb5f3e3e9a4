"""Respells the f-strings that only Python 3.12 and later can read, so that any version runs them.

Between its braces such a string has its own kind of quotation mark, a backslash or a line end.
Every line keeps its number.
"""

import ast
import re

from autograder.source import MAX_BYTES, parse

OPENING = re.compile(rb"#[^\n]*|(?<!\w)([rbuf]{0,2})('''|\"\"\"|'|\")", re.IGNORECASE)
MAX_DEPTH = 4


def for_any_python(code: bytes) -> bytes:
    """The code with each f-string that this Python cannot read respelt so that it can."""
    if len(code) > MAX_BYTES or parse(code):
        return code
    parts, position = [], 0
    while found := OPENING.search(code, position):
        try:
            end, respelt = _string_at(code, found, 0) if found[2] else (found.end(), found[0])
        except (ValueError, SyntaxError):  # a string that is broken in any version
            break
        typed = code[found.start() : end]
        is_better = respelt != typed and not parse(typed) and parse(respelt)
        parts += [code[position : found.start()], respelt if is_better else typed]
        position = end
    return b"".join(parts) + code[position:]


def _string_at(code: bytes, opening: re.Match[bytes], depth: int) -> tuple[int, bytes]:
    """Where the string ends by the newer rules, and its spelling for the older ones."""
    prefix, quote = opening[1], opening[2]
    is_f, body, at, braces = b"f" in prefix.lower(), bytearray(), opening.end(), 0
    while braces or not code.startswith(quote, at):
        char = code[at : at + 1]
        if not char or depth > MAX_DEPTH or (char == b"\n" and len(quote) == 1 and not braces):
            raise ValueError("it never ends")
        if braces and (inner := OPENING.match(code, at)) and inner[2]:
            at, text = _string_at(code, inner, depth + 1)
            body += text
            continue
        is_pair = not braces and (char == b"\\" or code[at : at + 2] in (b"{{", b"}}"))
        if is_f and not is_pair:
            braces = max(0, braces + (char == b"{") - (char == b"}"))
        width = 2 if is_pair else 1
        body += code[at : at + width]
        at += width
    end = at + len(quote)
    typed = code[opening.start() : end]
    if is_f and not depth:
        triple = b'"""' if body.endswith(b"'") or b"'''" in body else b"'''"
        return end, prefix + triple + body + triple
    if depth and not is_f and b"\\" in typed:
        value = ast.literal_eval(typed.decode())
        return end, f"bytes({list(str(value).encode())}).decode()".encode()
    return end, typed
