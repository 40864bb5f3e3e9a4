"""Makes the names and keys of a class's uploads unique."""

import re
from collections import Counter
from collections.abc import Sequence

from autograder.sheets import fold
from autograder.submissions.upload import Upload
from autograder.text import one_line

UNSAFE_IN_A_NAME = re.compile(r'[<>:"/\\|?*]|^\.|[. ]$')


def make_unique(uploads: list[Upload]) -> None:
    """Changes the names and keys that several uploads share, and flags those uploads."""
    ids = [upload.person.id for upload in uploads]
    names = _unique_names([upload.student for upload in uploads], ids)
    old_names = _unique_names([upload.old_name for upload in uploads], ids)
    keys = Counter(upload.key for upload in uploads)
    seen: Counter[str] = Counter()
    for upload, name, old_name in zip(uploads, names, old_names, strict=True):
        if name != safe_name(upload.student):
            upload.flags.append(
                f"More than one submission has the name {safe_name(upload.student)}."
            )
        elif keys[upload.key] > 1:
            upload.flags.append(f"More than one submission has the id {upload.person.id}.")
        # No upload keeps the shared key, so a student's marks can never pass to another student.
        if keys[upload.key] > 1:
            upload.key += f" at {upload.found_at}"
            seen[upload.key] += 1
            if seen[upload.key] > 1:
                upload.key += f" ({seen[upload.key]})"
        upload.student, upload.old_name = name, old_name


def _unique_names(given: Sequence[str], ids: Sequence[str]) -> list[str]:
    """The names made safe for folders, with an id or a number added to each shared name."""
    names = list(map(safe_name, given))
    uses = Counter(map(fold, names))
    taken = set(uses)
    for at, name in enumerate(names):
        if uses[fold(name)] > 1:
            suffixes = filter(None, [ids[at], *map(str, range(1, len(names) + 2))])
            longer = (f"{name} ({safe_name(suffix)})" for suffix in suffixes)
            names[at] = next(each for each in longer if fold(each) not in taken)
            taken.add(fold(names[at]))
    return names


def safe_name(name: str) -> str:
    """The name, shortened and with characters replaced so that it can be a folder's name."""
    short = one_line(name).encode()[:120].decode(errors="ignore")
    return UNSAFE_IN_A_NAME.sub("_", short) or "unnamed"
