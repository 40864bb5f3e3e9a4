"""Reads a CSV that gives each student's link to a commit, or each student's repo."""

import html
import re
from pathlib import Path

from autograder.sheets import fold, read_sheet
from autograder.submissions.entries import memory_entry
from autograder.submissions.link_text import commit_in_repo
from autograder.submissions.upload import Person, Upload

# The headings that each column may have.
STUDENT = ["student", "name", "student name", "netid", "login"]
LINK = ["link", "url", "commit", "commit link", "commit url", "github", "github link"]
REPO = ["repo", "repository", "repo url", "repo link", "repository url", "student repository url"]
NUMBER = ["commit", "sha", "hash", "commit id", "commit number", "commit hash"]


def from_link_sheet(path: Path, notices: list[str]) -> list[Upload]:
    """An upload for each row of the CSV. Any warning about the CSV is added to `notices`.

    The commit's number and its repo may be in separate columns.
    """
    columns = {"student": STUDENT, "link": [*LINK, *NUMBER, *REPO], "repo": REPO, "number": NUMBER}
    sheet = read_sheet(path, columns, required=["student", "link"])
    if sheet.warning:
        notices.append(sheet.warning)
    uploads = []
    for line, row in sheet.rows:
        if not re.search(r"\w", "".join(row)):  # a line such as --- or ```, pasted with the table
            continue
        name = " ".join(sheet.cell(row, "student").split()) or f"line {line}"
        link, repo = sheet.cell(row, "link"), sheet.cell(row, "repo")
        typed = html.escape(f"{link} {sheet.cell(row, 'number')}".strip())
        found = commit_in_repo(repo or link, "")
        upload = Upload(
            name,
            Person(name),
            link_texts=[memory_entry("link.html", typed.encode(errors="replace"))],
            problem="" if typed else f"Line {line} of {path.name} has no link.",
            repo=repo,
            found_at=found.url if found else link,
        )
        if not sheet.cell(row, "student"):
            upload.flags.append(f"Line {line} of {path.name} names no student.")
            upload.key = f"link:{upload.found_at}"
        uploads.append(upload)
    return uploads


def add_repos(uploads: list[Upload], path: Path) -> None:
    """Gives each upload its student's repo, if the CSV has exactly one repo for that student."""
    columns = {"student": [*STUDENT, "id"], "id": ["id", "canvas id"], "repo": [*REPO, *LINK]}
    sheet = read_sheet(path, columns, required=["student", "repo"])
    by_id: dict[str, set[str]] = {}
    by_name: dict[str, set[str]] = {}
    for _, row in sheet.rows:
        name, repo = sheet.cell(row, "student"), sheet.cell(row, "repo")
        by_id.setdefault(sheet.cell(row, "id") or name, set()).add(repo)
        for spelling in _name_spellings(name):
            by_name.setdefault(spelling, set()).add(repo)
    names = [_name_spellings(upload.person.name)[0] for upload in uploads]
    for upload, name in zip(uploads, names, strict=True):
        repos = by_id.get(upload.person.id) if upload.person.id else None
        repos = repos or (by_name.get(name) if names.count(name) == 1 else None)
        if repos and len(repos) == 1:
            upload.repo = upload.repo or min(repos)


def _name_spellings(name: str) -> list[str]:
    """The name's words run together, starting from each word in turn: annlee, then leeann.

    Canvas runs a name together in its downloads, with the last name first.
    """
    words = re.findall(r"[^\W_]+", fold(name))
    return ["".join(words[at:] + words[:at]) for at in range(len(words))] or [""]
