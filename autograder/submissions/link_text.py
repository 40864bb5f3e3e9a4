"""Finds links to commits, and bare commit numbers, in what a student typed."""

import re
from typing import NamedTuple

from autograder.submissions.documents import PLAIN_TEXT, text_of
from autograder.submissions.entries import Entry
from autograder.submissions.html_text import text_in_html
from autograder.text import decode

MAX_TEXT_BYTES = 1_000_000
MAX_TEXTS = 50
MARKUP = (".html", ".htm", ".webloc")
MAY_HOLD_A_LINK = (*PLAIN_TEXT, *MARKUP, ".rtf", ".url", ".docx")
# Only the characters of an address, so that quotes and brackets of any kind end it.
ANY_LINK = re.compile(
    r"(?:https?://|(?<![\w./@-])(?=(?:www\.)?git(?:hub|lab)\.com/))[\w./:@?#&=%+~$,;-]+",
    re.IGNORECASE | re.ASCII,
)
# What reaches git is rebuilt from these groups, so it can hold nothing else.
REPO = (
    r"(?:https?://)?(?:www\.)?(?P<host>[a-z0-9][a-z0-9.-]*)"
    r"/(?P<owner>\w[\w.-]*)/(?P<repo>\w[\w.-]*)"
)
REPO_LINK = re.compile(REPO + r"(?:[/?#].*)?", re.IGNORECASE | re.ASCII)
COMMIT_LINK = re.compile(
    REPO + r"/(?:-/)?(?:commits?|tree|blob|raw|archive|pull/\d+/(?:commits|changes|files))"
    r"/(?:[0-9a-f]{7,40}\.\.\.?)?(?P<sha>[0-9a-f]{7,40})"
    r"(?:\.(?:zip|tar\.gz|patch|diff))?(?:[/?#].*|[.,;:_~]*)",
    re.IGNORECASE | re.ASCII,
)
NUMBER = re.compile(r"(?<![\w./-])[0-9a-f]{7,40}(?![\w/-]|\.\w)", re.IGNORECASE)
NOTE_WORDS = 12


class Commit(NamedTuple):
    """A commit, with the host and the address of its repo."""

    host: str
    url: str
    sha: str


def parse_link(link: str) -> Commit | None:
    """The commit that an address names, or None if the address names no commit."""
    parts = COMMIT_LINK.fullmatch(link)
    return commit_in_repo(link, parts["sha"]) if parts else None


def commit_in_repo(address: str, sha: str) -> Commit | None:
    """The commit `sha` of the repo that the address points into, or None if there is no repo.

    Callers that want only the repo's host and address pass an empty `sha`.
    """
    parts = REPO_LINK.fullmatch(re.sub(r"^git@([\w.-]+):", r"\1/", address))
    if not parts:
        return None
    host, repo = parts["host"].lower(), parts["repo"].rstrip(".").removesuffix(".git")
    return Commit(host, f"https://{host}/{parts['owner']}/{repo}", sha.lower())


def links_in(text: str) -> list[str]:
    """Every address in the text."""
    return ANY_LINK.findall(text)


def commit_number(text: str) -> str:
    """The commit number (SHA) in a short note that has exactly one. Empty for any other text."""
    rest = ANY_LINK.sub(" ", text[:2000])
    numbers = {number.lower() for number in NUMBER.findall(rest)}
    # Seven digits may be a student's id, and "defaced" is a word.
    numbers = {n for n in numbers if len(n) == 40 or not (n.isdigit() or n.isalpha())}
    return numbers.pop() if len(numbers) == 1 and _is_short_note(text) else ""


def _is_short_note(text: str) -> bool:
    """Whether the text has only a few words besides its links."""
    return len(text) <= 2000 and len(re.findall(r"\w+", ANY_LINK.sub(" ", text))) <= NOTE_WORDS


def is_link_note(text: str) -> bool:
    """Whether the text is there to say which commit to grade, and for nothing else."""
    if not _is_short_note(text):
        return False
    links = links_in(text)
    only_links = bool(links) and len(re.findall(r"\w+", ANY_LINK.sub(" ", text))) <= 1
    return only_links or any(map(parse_link, links)) or bool(commit_number(text))


def typed_text(entry: Entry) -> str:
    """What a person typed in the file, with the addresses that its markup holds."""
    if entry.size > MAX_TEXT_BYTES:
        return ""
    content = entry.read()
    if content.startswith(b"{\\rtf"):
        text = re.sub(
            r"\{\\(?:\*\\(?!fldinst)|fonttbl|colortbl)[^{}]*\}", " ", decode(content) or ""
        )
        return re.sub(r"\\'\w\w|\\[a-z]+-?\d* ?|[{}\\]|HYPERLINK", " ", text)
    text = text_of(entry.name, content) or ""
    if entry.name.lower().endswith(MARKUP):
        # Canvas heads the page with the assignment's title and the student's name.
        text = text_in_html(text, without=("title", "h1"), with_addresses=True)
    return text.replace("\u200b", "")


def texts_that_may_hold_links(entries: list[Entry]) -> dict[str, str]:
    """The text of each file that may hold a link, by the file's name as it was handed in."""
    found = [e for e in entries if e.name.lower().endswith(MAY_HOLD_A_LINK) or "." not in e.base]
    found.sort(key=lambda entry: entry.name.count("/"))
    return {entry.origin: typed_text(entry) for entry in found[:MAX_TEXTS]}


def link_only_flags(entries: list[Entry]) -> list[str]:
    """A flag for each file that holds only a link or a commit's number, in place of a program."""
    return [
        f"{name} holds only a link or a commit's number, and no program came with it."
        for name, text in texts_that_may_hold_links(entries).items()
        if is_link_note(text)
    ]
