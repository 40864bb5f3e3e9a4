"""Tells the lines that a student wrote from those of the files that they were given.

A file whose text is not ours to pass on is known by its fingerprint: a digest of each line.
"""

import hashlib
from collections.abc import Mapping
from functools import lru_cache

from autograder.text import decode

FINGERPRINT = ".fingerprint"


def fingerprint(code: bytes) -> bytes:
    """What stands for a file among the given ones, under a name that ends in FINGERPRINT."""
    return "".join(f"{digest}\n" for digest in sorted(_digests_in(code))).encode()


def own_lines(text: str, given: Mapping[str, bytes]) -> list[str]:
    """The lines of one of a student's files that no given file has, without their comments."""
    lines = [(line, _digest(line)) for line in _lines_of_code(text)]
    known: set[str] = set()
    fingerprints = []
    for name, content in given.items():
        if name.endswith(FINGERPRINT):
            fingerprints.append(set(content.decode().split()))
        else:
            known |= _digests_in(content)

    def shared(digests: set[str]) -> int:
        return sum(digest in digests for _, digest in lines)

    # One assignment's skeleton may hold an earlier one's answer, so only the file's own counts.
    nearest = max(fingerprints, key=shared, default=set())
    if 2 * shared(nearest) >= len(lines):
        known |= nearest
    return [line for line, digest in lines if digest not in known]


def _lines_of_code(text: str) -> list[str]:
    return [code for line in text.splitlines() if (code := line.partition("#")[0].strip())]


@lru_cache(maxsize=100)
def _digests_in(code: bytes) -> frozenset[str]:
    return frozenset(map(_digest, _lines_of_code(decode(code) or "")))


def _digest(line: str) -> str:
    """The same however an editor has spaced the line, or quoted its strings."""
    plain = "".join(line.split()).replace("'", '"').encode(errors="replace")
    return hashlib.sha256(plain).hexdigest()[:12]
