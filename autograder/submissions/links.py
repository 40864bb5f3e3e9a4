"""Decides which commit a student's link means, and fetches that commit's files."""

from contextlib import ExitStack
from pathlib import Path

from autograder.errors import UnreadableSubmission
from autograder.storage import digest, ensure_folder
from autograder.submissions.allowance import Allowance
from autograder.submissions.archives import archive_entries
from autograder.submissions.entries import Entry
from autograder.submissions.link_text import (
    Commit,
    commit_in_repo,
    commit_number,
    is_link_note,
    links_in,
    parse_link,
    texts_that_may_hold_links,
    typed_text,
)
from autograder.submissions.upload import Upload
from autograder.text import one_line


def fetch(
    upload: Upload, files: list[Entry], cleanup: ExitStack, hosts: list[str], cache: Path
) -> tuple[list[Entry], list[str]]:
    """The files of the commit that an upload with no program points to, and flags for staff."""
    hosts = [host.lower() for host in hosts]
    texts = texts_that_may_hold_links(files)
    notes = [typed_text(entry) for entry in upload.link_texts]
    notes += [text for text in texts.values() if _points_to_work(text, hosts)]
    if notes:
        commit, *others = commits_in(notes, upload.repo)
        flags = [f"There are links to several commits. We graded {commit.sha}."] if others else []
        return _files_of_commit(commit, hosts, cache, cleanup), flags
    # A longer text may cite any address, so a link in it is only worth a try.
    for name, text in texts.items():
        for commit in filter(None, map(parse_link, links_in(text))):
            if commit.host in hosts:
                try:
                    entries = _files_of_commit(commit, hosts, cache, cleanup)
                except UnreadableSubmission as error:
                    return [], [f"{name} has a link to a commit. {error}"]
                return entries, [f"No program was uploaded, so the commit in {name} was graded."]
    return [], []


def _points_to_work(text: str, hosts: list[str]) -> bool:
    """Whether the text is a short note that names a commit, or a repo on an allowed host."""
    if not is_link_note(text):
        return False
    links = links_in(text)
    repos = [repo for link in links if (repo := commit_in_repo(link, "")) and repo.host in hosts]
    return bool(repos or commit_number(text) or any(map(parse_link, links)))


def commits_in(notes: list[str], repo: str) -> list[Commit]:
    """The different commits that the notes name. A bare commit number may be in `repo`.

    If the notes name no commit, this raises UnreadableSubmission with the reason.
    """
    links = [link for note in notes for link in links_in(note)]
    commits = list(filter(None, map(parse_link, links)))
    number = next(filter(None, map(commit_number, notes)), "")
    if number and not commits:
        commits = [commit for place in (*links, repo) if (commit := commit_in_repo(place, number))][
            :1
        ]
        if not commits:
            raise UnreadableSubmission(
                f"It holds only a commit's number, {number}, and no link. Give REPOS= a CSV with "
                "the columns student and repo, or ask for the whole link."
            )
    if not links and not commits:
        raise UnreadableSubmission("There is no link in what was handed in, and no program.")
    if not commits:
        raise UnreadableSubmission(
            f"There is no link to one commit. It has {one_line(links[-1])}. A repo or a branch "
            "can change, so ask for a link that ends in /commit/ and the commit's id."
        )
    # A link's text may give the short form of the number that its address has in full.
    different: dict[tuple[str, str], Commit] = {}
    for commit in commits:
        different.setdefault((commit.url.lower(), commit.sha[:7]), commit)
    return list(different.values())


def _files_of_commit(
    commit: Commit, hosts: list[str], cache: Path, cleanup: ExitStack
) -> list[Entry]:
    """The commit's files, which are downloaded unless the cache already has them."""
    from autograder.submissions.git import download  # the student kit has no psutil

    if commit.host not in hosts:
        raise UnreadableSubmission(f"The link is to {commit.host}, which is not in `link_hosts`.")
    folder = ensure_folder(cache / digest(commit), lambda partial: download(commit, hosts, partial))
    file = cleanup.enter_context((folder / "commit.zip").open("rb"))
    return archive_entries(file, commit.url, Allowance(), cleanup)
